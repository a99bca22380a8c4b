//! Reads the game that a player proposes to a friend, as in `propose renju 5+3`.

use super::named_games::NAMED_GAMES;
use super::text::{self, Lang, safe, say, typed};
use crate::engine::Rule;
use crate::engine::opening::Start;
use crate::net::shared_game::Terms;
use crate::record::Overrides;

/// Returns the terms that `words` describe, or a message that says what is wrong with them.
///
/// The words may be a game's name, a size, `win K`, a rule, an opening and a clock, in any order.
/// What they leave out stays as in `current`, as far as it suits the rest.
pub fn terms(words: &str, current: Terms, lang: Lang) -> Result<Terms, String> {
    let (mut terms, mut text) = (current, typed::normalise(words));
    if text.is_empty() {
        return Err(say!(lang, "friend.game.how"));
    }
    let names = NAMED_GAMES
        .iter()
        .flat_map(|game| Lang::ALL.map(|lang| (game, typed::normalise(lang.get(game.name)))));
    let named = names.filter(|(_, name)| text.contains(name)).max_by_key(|(_, name)| name.len());
    if let Some((game, name)) = named {
        (terms.rules, terms.start, text) = (game.rules(), game.start(), text.replace(&name, " "));
    }

    let (mut board, mut start) = (Overrides::default(), None);
    let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
    while let Some(word) = words.next() {
        let not_understood = || say!(lang, "friend.game.not_a_word", word = safe(word));
        if let Some(size) = typed::size(word).or(word.parse().ok().map(|side| (side, side))) {
            board.size = Some(size);
        } else if word == "win" {
            board.win =
                Some(words.next().and_then(|it| it.parse().ok()).ok_or_else(not_understood)?);
        } else if let Some(rule) = Rule::from_name(word) {
            board.rule = Some(rule);
        } else if let Some(opening) = Start::from_name(word) {
            start = Some(opening);
        } else if word != "clock" {
            terms.clock = typed::clock(word).map_err(|_| not_understood())?;
        }
    }
    let rules = board.rules_after(terms.rules);
    terms.rules = rules.map_err(|why| text::record::rules_error(lang, why))?;
    terms.start = start.or(terms.start.filter(|it| it.suits(terms.rules)));
    match terms.start.filter(|it| !it.suits(terms.rules)) {
        Some(start) => Err(text::opening::misfit(lang, start, terms.rules)),
        None => Ok(terms),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_words_leave_out_stays() {
        let current = "9 9 5 exact swap2 5+3".parse().unwrap();
        let read = |words| terms(words, current, Lang::En).map(|it| it.to_string());
        for (words, expected) in [
            ("off", "9 9 5 exact swap2 off"),
            ("15, clock 10+5", "15 15 5 exact swap2 10+5"),
            ("Tic-Tac-Toe", "3 3 3 freestyle off 5+3"),
            ("four in a row off", "7 6 4 gravity off off"),
            ("11x13 gomoku", "11 13 5 freestyle off 5+3"),
            ("tournament renju soosyrv8", "15 15 5 renju soosyrv8 5+3"),
            ("五子棋 ３＋２", "15 15 5 freestyle off 3+2"),
            ("freestyle win 6", "9 9 6 freestyle swap2 5+3"),
            ("caro", "15 15 5 caro off 5+3"),
            ("caro-long 19 swap2", "19 19 5 caro-long swap2 5+3"),
            ("韩国五子棋", "15 15 5 omok off 5+3"),
            ("gravity", "7 6 4 gravity off 5+3"),
        ] {
            assert_eq!(read(words).as_deref(), Ok(expected), "{words}");
        }
        for (words, cause) in
            [("", "propose"), ("chess", "\"chess\""), ("99", "99"), ("3 swap2", "Swap2")]
        {
            assert!(read(words).unwrap_err().contains(cause), "{words}: {:?}", read(words));
        }
    }
}
