//! Parses results written in words: `Black wins`, `白中盘胜`, `1-0`.

use super::list;
use crate::engine::Side;
use crate::record::model::Ending;

/// The words for X, and the words for O.
const SIDES: [&[&str]; 2] =
    [&["black", "黑", "黒", "흑", "先"], &["white", "白", "백", "后", "後"]];
const WINS: [&str; 7] = ["win", "won", "胜", "勝", "赢", "贏", "승"];
const LOSES: [&str; 12] =
    ["lose", "lost", "resign", "forfeit", "负", "負", "输", "輸", "败", "敗", "投了", "패"];
/// Phrases for a draw that contain a word for winning, and so take precedence over `WINS`.
const NOBODY_WINS: [&str; 4] = ["不分", "无胜负", "無勝負", "무승부"];
const DRAWS: [&str; 6] = ["draw", "jigo", "和", "平", "満局", "引き分"];
const RESIGNATIONS: [&str; 8] = ["resign", "中盘", "中盤", "中押", "认输", "認輸", "投了", "불계"];
const TIMES: [&str; 5] = ["time", "超时", "超時", "時間", "시간"];
const NO_RESULT: [&str; 8] = ["", "?", "*", "-", "void", "unknown", "none", "unfinished"];

/// Returns whether the text says that the game has no result, or an unknown one.
pub(crate) fn means_no_result(result: &str) -> bool {
    NO_RESULT.iter().any(|word| word.eq_ignore_ascii_case(result))
}

/// Parses a result in words. Returns `None` if the text is not understood.
pub(crate) fn ending(result: &str) -> Option<Ending> {
    let result = list::narrow(result).to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| result.contains(word));
    let first = |words: &[&str]| words.iter().filter_map(|word| result.find(word)).min();
    let verbs = [first(&WINS).map(|at| (at, true)), first(&LOSES).map(|at| (at, false))];
    let Some((verb, has_won)) = verbs.into_iter().flatten().min().filter(|_| !has(&NOBODY_WINS))
    else {
        let is_draw = has(&DRAWS) || has(&NOBODY_WINS);
        return is_draw.then_some(Ending::Draw).or_else(|| list::result(&result).flatten());
    };
    // The subject is the last side named before the verb, as in 黑超时白胜 (Black timed out, White
    // won).
    let named = |side: Side| {
        let places = SIDES[side.index()].iter().filter_map(|word| result[..verb].rfind(word));
        Some((places.max()?, side))
    };
    let (_, subject) = Side::BOTH.into_iter().filter_map(named).max_by_key(|named| named.0)?;
    let winner = if has_won { subject } else { subject.opponent() };
    Some(match () {
        () if has(&TIMES) => Ending::Time(winner),
        () if has(&RESIGNATIONS) => Ending::Resignation(winner),
        () if has(&["forfeit"]) => Ending::Forfeit(winner),
        () => Ending::Win(winner),
    })
}
