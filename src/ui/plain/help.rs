//! Plain mode's help and prompts, whose words come from the table of actions.

use unicode_width::UnicodeWidthStr;

use crate::app::Session;
use crate::engine::Rules;
use crate::ui::actions::Action;
use crate::ui::text::{self, Lang, PlacementText, say};

/// The rows of the help in a local game. The actions of a row share the first one's help.
const LOCAL_ROWS: [&[Action]; 11] = [
    &[Action::Undo],
    &[Action::Redo],
    &[Action::Hint],
    &[Action::Review],
    &[Action::EveryMove],
    &[Action::ResumeSaved],
    &[Action::Resign],
    &[Action::OfferDraw],
    &[Action::Board],
    &[Action::Help],
    &[Action::Quit],
];

/// The rows of the help in a network game.
const NETWORK_ROWS: [&[Action]; 12] = [
    &[Action::Say],
    &[Action::Undo],
    &[Action::Resign],
    &[Action::OfferDraw],
    &[Action::Adjourn],
    &[Action::Yes, Action::No],
    &[Action::Review],
    &[Action::Rematch],
    &[Action::ProposeGame],
    &[Action::Board],
    &[Action::Help],
    &[Action::Quit],
];

/// The rows of the help in a game by message.
const MESSAGE_ROWS: [&[Action]; 6] = [
    &[Action::Resign],
    &[Action::OfferDraw],
    &[Action::Yes, Action::No],
    &[Action::Board],
    &[Action::Help],
    &[Action::Quit],
];

/// Returns the help for a game under `rules`: the goal, how to type a move, the words, and the
/// session's opening rule if it has one.
pub fn for_game(lang: Lang, rules: Rules, session: &Session) -> String {
    let is_network_game = session.network().is_some();
    let moves = lang.get(PlacementText::of(rules.rule()).how_to_type);
    let mut lines = vec![text::game::goal(lang.plain(), rules), moves.to_owned()];

    // The English words are listed in every language, since they need no input method.
    let row = |actions: &[Action], width: usize| {
        let words = list(lang, actions, Lang::En);
        let padding = " ".repeat(width.saturating_sub(words.width()));
        format!("  {words}{padding} {}", actions[0].plain_help(lang, session.has_fixed_terms()))
    };
    let rows: &[&[Action]] = match session.message() {
        Some(_) => &MESSAGE_ROWS,
        None if is_network_game => &NETWORK_ROWS,
        None => &LOCAL_ROWS,
    };
    let width = rows.iter().map(|it| list(lang, it, Lang::En).width()).max().unwrap_or(0);
    lines.extend(rows.iter().map(|actions| row(actions, width)));
    if lang != Lang::En && !is_network_game {
        lines.push(say!(lang, "help.own_words", words = list(lang, &rows.concat(), lang)));
    }
    if rules.rule().description().allows_passing {
        lines.push(row(&[Action::Pass], width));
    }
    let opening = session.contest().opening();
    lines.extend(opening.map(|it| text::opening::explanation(lang.plain(), it.rule()).to_owned()));
    lines.join("\n")
}

/// Lists the actions' usual words in `word_lang`, with the punctuation of `lang`.
fn list(lang: Lang, actions: &[Action], word_lang: Lang) -> String {
    let words = Vec::from_iter(actions.iter().map(|action| action.word(word_lang)));
    words.join(lang.get("help.separator"))
}

/// Returns the game's prompt with this locale key, naming the English words. Its placeholder `aid`
/// is the word for a hint. With a friend there are no hints, so it is another useful word.
pub fn game_prompt(lang: Lang, key: &'static str, session: &Session) -> String {
    let word = |action: Action| action.word(Lang::En);
    let aid = match session.network() {
        Some(_) => Action::Say,
        None if session.has_fixed_terms() => Action::Resign,
        None => Action::Hint,
    };
    say!(
        lang,
        key,
        undo = word(Action::Undo),
        aid = word(aid),
        board = word(Action::Board),
        help = word(Action::Help),
        quit = word(Action::Quit)
    )
}

/// Returns a puzzle's or the course's prompt with this locale key, naming the words of `lang`.
pub fn practice_prompt(lang: Lang, key: &'static str) -> String {
    say!(
        lang,
        key,
        hint = Action::Hint.word(lang),
        threat = Action::ShowThreat.word(lang),
        solution = Action::Solution.word(lang),
        next = Action::NextPuzzle.word(lang),
        chapters = Action::Chapters.word(lang),
        board = Action::Board.word(lang),
        quit = Action::Quit.word(lang)
    )
}
