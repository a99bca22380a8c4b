//! Finds the palette's entries for the text that has been typed.

use super::entry::{Command, Entry};
use super::rank::{self, Rank};
use crate::app::Session;
use crate::engine::{Point, Rules};
use crate::ui::actions::{self, Action, NETWORK_SCOPES, Scope};
use crate::ui::text::typed::{self, NotAPoint};
use crate::ui::text::{Cell, Lang, Wording, safe, say};
use crate::ui::tui::board::Steering;
use crate::ui::tui::input::Input;
use crate::ui::tui::setup::{NAMED_GAMES, NamedGame};

/// What the palette needs to know about the screen under it.
pub struct Situation<'a> {
    pub wording: Wording,
    pub session: &'a Session,
    pub scopes: Vec<Scope>,
    /// The rules of the board on screen.
    pub rules: Rules,
    /// Whether the screen's own parser understands the typed line, as a study's may.
    pub is_read_by_screen: bool,
}

/// Returns the entries for a typed line, the best match first. An empty line gives everything that
/// applies.
pub fn entries(line: &str, situation: &Situation) -> Vec<Entry> {
    let query = typed::normalise(line);
    let exact = situation.exact_entry(line, &query);
    // A word of another screen must not run an action that merely mentions it.
    let worst = if actions::is_any_word(line) { Rank::InTitle } else { Rank::InHelp };
    let mut ranked = situation.ranked(&query);
    ranked.retain(|(rank, entry)| {
        *rank <= worst && exact.as_ref().is_none_or(|it| it.title != entry.title)
    });
    // The sort is stable, so entries of one rank keep the table's order.
    ranked.sort_by_key(|(rank, _)| *rank);
    exact.into_iter().chain(ranked.into_iter().map(|(_, entry)| entry)).collect()
}

/// Says why a typed line has no entry, or for an empty line, what can be typed.
pub fn guidance(line: &str, situation: &Situation) -> String {
    let (lang, rules) = (situation.wording.lang, situation.rules);
    let example = match Steering::of(rules) {
        Steering::Points => rules.centre().to_string(),
        Steering::Columns => (rules.centre().column() + 1).to_string(),
    };
    match typed::point(&typed::normalise(line)) {
        _ if line.is_empty() && Scope::takes_moves(&situation.scopes) => {
            say!(lang, "input.palette.how_on_board", example = example)
        }
        _ if line.is_empty() => say!(lang, "input.palette.how"),
        Ok(_) => say!(lang, "input.palette.no_board"),
        Err(NotAPoint::OffEveryBoard) => {
            say!(situation.wording, "game.illegal.off_board", point = safe(line))
        }
        Err(NotAPoint::Other) if actions::is_any_word(line) => say!(lang, "game.word_not_here"),
        Err(NotAPoint::Other) => say!(lang, "input.palette.no_match", text = safe(line)),
    }
}

impl Situation<'_> {
    fn applies(&self, action: Action) -> bool {
        action.applies(&self.scopes, self.session)
    }

    /// Returns the entry for a line that is a whole word, a move or a board size.
    fn exact_entry(&self, line: &str, query: &str) -> Option<Entry> {
        let (lang, word) = (self.wording.lang, self.typed_word(line, query));
        let plain = |command, title| Some(Entry { command, title, key: String::new(), about: "" });
        if self.is_read_by_screen {
            return match word {
                Some((action, _)) => {
                    Some(Entry { command: Command::Line, ..self.entry(action, "") })
                }
                None => plain(Command::Line, safe(line)),
            };
        }
        let step = actions::opening_step(query, self.session.contest());
        if let Some(step) = step.filter(|_| self.scopes.contains(&Scope::Game)) {
            let title = say!(lang, "input.palette.choose", text = safe(query));
            return plain(Command::Send(Input::OpeningStep(step)), title);
        }
        if let Some((action, argument)) = word {
            return Some(self.entry(action, argument));
        }
        match self.typed_move(query).filter(|_| Scope::takes_moves(&self.scopes)) {
            Some(input @ Input::Point(point)) => plain(
                Command::Send(input),
                say!(self.wording, "input.palette.play", point = Cell(point)),
            ),
            Some(input @ Input::Drop(point)) => {
                plain(Command::Send(input), say!(self.wording, "input.palette.play", point = point))
            }
            _ => {
                let (width, height) =
                    typed::size(query).filter(|_| self.applies(Action::ChooseGame))?;
                let title = say!(lang, "input.palette.resize", size = format!("{width}x{height}"));
                plain(Command::Resize(width, height), title)
            }
        }
    }

    /// Returns the action whose word starts the line, and the text after that word. The words of a
    /// game are known on every screen, so that they are refused with the reason.
    fn typed_word<'a>(&self, line: &'a str, query: &str) -> Option<(Action, &'a str)> {
        let for_friend = actions::parse(line, &NETWORK_SCOPES);
        // On a wide board `q` is a column, and only the longer words quit.
        let is_column = typed::column(query, self.rules).is_some_and(|it| it < self.rules.width());
        (for_friend.filter(|_| self.session.network().is_some()))
            .or_else(|| actions::parse(line, &self.scopes))
            .or_else(|| actions::parse(line, &[Scope::Game, Scope::Question]))
            .filter(|&(action, _)| action != Action::Quit || !is_column)
    }

    /// Parses a column, a point, a row and a column, or on 3x3 a cell's digit.
    fn typed_move(&self, query: &str) -> Option<Input> {
        let rules = self.rules;
        if let Some(column) = typed::column(query, rules) {
            return Some(Input::Drop(Point::clamped(column, 0)));
        }
        let cell = || Steering::cell_of_digit(rules, query.parse().ok()?);
        let point = typed::point(query).ok().or_else(|| typed::row_and_column(query, rules));
        point.or_else(cell).map(Input::Point)
    }

    /// Returns the actions that apply and the named games, each with the rank of its match.
    fn ranked(&self, query: &str) -> Vec<(Rank, Entry)> {
        // The study screen's menu is the palette itself, and lists the study's own tools first.
        let is_study = self.scopes.contains(&Scope::StudyScreen);
        let is_palette = |action| action == Action::Prompt || (is_study && action == Action::Menu);
        let is_listed = |&action: &Action| !is_palette(action) && self.applies(action);
        let first = (is_study && !self.scopes.contains(&Scope::Home)).then_some(Scope::Study);
        let mut ranked = Vec::new();
        for action in
            Action::in_scopes(&[first.as_slice(), &self.scopes].concat()).filter(is_listed)
        {
            // A screen's own action hides the shared one that has the same word.
            let is_hidden = Action::for_word(action.word(Lang::En), &self.scopes) != Some(action);
            let entry = self.entry(action, "");
            let is_key = !query.is_empty() && entry.key == query;
            let rank = is_key.then_some(Rank::Whole).or_else(|| rank_action(query, action));
            ranked.extend(rank.filter(|_| !is_hidden).map(|rank| (rank, entry)));
        }
        for game in NAMED_GAMES.iter().filter(|_| self.applies(Action::ChooseGame)) {
            let ranks = Lang::ALL.map(|lang| rank::of_title(query, lang.get(game.name)));
            ranked.extend(
                ranks.into_iter().flatten().min().map(|rank| (rank, self.game_entry(game))),
            );
        }
        ranked
    }

    fn entry(&self, action: Action, argument: &str) -> Entry {
        let title = action.title(self.wording.lang);
        Entry {
            command: Command::Do(action, argument.to_owned()),
            title: if argument.is_empty() {
                title.into()
            } else {
                format!("{title} {}", safe(argument))
            },
            key: action.keys_in(&self.scopes).next().map(|key| key.to_string()).unwrap_or_default(),
            about: action.about(self.wording.lang).unwrap_or(action.help(self.wording.lang)),
        }
    }

    fn game_entry(&self, game: &'static NamedGame) -> Entry {
        let (title, about) =
            (self.wording.lang.get(game.name).to_owned(), self.wording.lang.get(game.summary));
        Entry { command: Command::Start(game), title, key: String::new(), about }
    }
}

/// Returns the best match of the query among an action's words, title and help in every language.
fn rank_action(query: &str, action: Action) -> Option<Rank> {
    let in_language = |lang| {
        let is_word = action.words(lang).any(|word| word.starts_with(query));
        let title = rank::of_title(query, action.title(lang));
        [is_word.then_some(Rank::Start), title, rank::of_help(query, action.help(lang))]
    };
    Lang::ALL.into_iter().flat_map(in_language).flatten().min()
}
