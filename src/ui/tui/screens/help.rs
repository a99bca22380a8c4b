//! Help: the keys, the rule in force, and the coach's words, with diagrams.

use KeyRow::{Fixed, One, Several};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Flow, Screen};
use crate::engine::opening::OpeningRule;
use crate::engine::{Fouls, Placement, Rules, Side};
use crate::picture::BoardStyle;
use crate::picture::colours::BLACK;
use crate::ui::actions::{Action, Key, Scope};
use crate::ui::text::{self, Lang, PlacementText, Wording, say};
use crate::ui::tui::Context;
use crate::ui::tui::board::Steering;
use crate::ui::tui::canvas::{Canvas, paragraphs, split_top};
use crate::ui::tui::columns::{pad, width};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::{Input, cycle};
use crate::ui::tui::palette::Palette;

/// The subject of one page of the help. Each page fits 80x24.
#[derive(Clone, Copy)]
enum Subject {
    Keys,
    Rules,
    Opening(OpeningRule),
    Threats,
    Words,
    Study,
    /// The keys of the screen that asked for help.
    MoreKeys,
}

impl Subject {
    fn name(self, lang: Lang) -> &'static str {
        lang.get(match self {
            Subject::Keys => "help.page.keys",
            Subject::Rules => "help.page.rules",
            Subject::Opening(rule) => return text::opening::rule(lang, rule),
            Subject::Threats => "help.page.threats",
            Subject::Words => "help.page.words",
            Subject::Study => return Action::Study.title(lang),
            Subject::MoreKeys => "help.page.more_keys",
        })
    }
}

/// The maximum width of the help's text, since longer lines are hard to read.
const MAX_WIDTH: u16 = 96;

/// A row of a page of keys.
#[derive(Clone, Copy)]
enum KeyRow {
    /// An action, with the keys and the help that the table gives it.
    One(Action),
    /// Actions that share a row, and the locale key of their help.
    Several(&'static [Action], &'static str),
    /// Keys that are not in the table: the locale keys of their names and of their help.
    Fixed(&'static str, &'static str),
}

/// The keys of the game screen, in two columns that are read downwards.
const KEYS: [KeyRow; 28] = [
    Fixed("help.key.arrows", "help.does.move"),
    Fixed("help.key.enter", "help.does.place"),
    One(Action::Prompt),
    One(Action::Menu),
    One(Action::NewGame),
    Several(&[Action::Undo, Action::Redo], "help.does.undo"),
    One(Action::MoveNow),
    Several(&[Action::Resign, Action::OfferDraw, Action::Pass], "help.does.resign"),
    Several(&[Action::Yes, Action::No], "help.does.answer"),
    Several(&[Action::Harder, Action::Easier], "help.does.level"),
    One(Action::Numbers),
    Several(&[Action::Host, Action::Join, Action::Say, Action::Adjourn], "help.does.friend"),
    One(Action::Quit),
    Fixed("help.key.back", "help.does.back"),
    One(Action::Hint),
    One(Action::Warnings),
    One(Action::Analysis),
    One(Action::Review),
    One(Action::Study),
    One(Action::Puzzles),
    One(Action::Course),
    One(Action::Insights),
    One(Action::Games),
    One(Action::Open),
    One(Action::Export),
    One(Action::Settings),
    One(Action::Help),
    Fixed("help.key.suspend", "help.does.suspend"),
];

impl KeyRow {
    fn has(self, action: Action) -> bool {
        match self {
            One(it) => it == action,
            Several(actions, _) => actions.contains(&action),
            Fixed(..) => false,
        }
    }

    /// Returns the names of the row's keys, and its help.
    fn text(self, lang: Lang) -> (String, &'static str) {
        let (actions, help) = match &self {
            One(action) => (std::slice::from_ref(action), action.help(lang)),
            Several(actions, help) => (*actions, lang.get(help)),
            Fixed(names, help) => return (lang.get(names).to_owned(), lang.get(help)),
        };
        let mut names = Vec::from_iter(actions.iter().flat_map(|it| it.keys()).map(Key::to_string));
        names.extend(self.has(Action::Quit).then(|| say!(lang, "help.key.interrupt")));
        // Commas would be hard to tell from a run of keys that are punctuation themselves.
        (names.join(if names.len() > 2 { " " } else { lang.get("help.separator") }), help)
    }
}

/// A diagram with `/` between its rows, and the locale keys of its name and its explanation. In a
/// diagram, `*` is the point being explained and `#` is a forbidden point.
type Lesson = (&'static str, &'static str, &'static str);

const GRAVITY_THREATS: [Lesson; 3] = [
    ("XXX*/OOX.", "help.word.winning_cell", "help.means.winning_cell"),
    ("XXX*/XXX*/OOXO", "help.word.stack", "help.means.stack"),
    ("OOO*/XXO#", "help.word.safe_move", "help.means.safe_move"),
];

const FOULS: [Lesson; 3] = [
    (".#XX./.X.../.X.../.....", "game.foul.double_three", "help.rule.double_three"),
    ("X.X#X.X", "game.foul.double_four", "help.rule.double_four"),
    ("XXX#XX.", "game.foul.overline", "help.rule.overline"),
];

const DOUBLE_THREE_OF_EITHER_SIDE: Lesson =
    (".#O.O./.O..../.O..../......", "game.foul.double_three", "help.rule.either_double_three");

/// The first of the [`THREATS`], where a line that is blocked at both ends does not win.
const FOUR_WITH_TWO_BLOCKS: Lesson = ("OXXXX**", "help.word.four", "help.means.four_two_blocks");

const THREATS: [Lesson; 6] = [
    ("OXXXX*.", "help.word.four", "help.means.four"),
    ("*XXXX*.", "help.word.open_four", "help.means.open_four"),
    (".*XXX*.", "help.word.open_three", "help.means.open_three"),
    ("OXXX*../....X../....X../.......", "help.word.fork", "help.means.fork"),
    ("OXXX*..", "help.word.three", "help.means.three"),
    ("..XX*..", "help.word.open_two", "help.means.open_two"),
];

const WORDS: [Lesson; 4] = [
    ("", "help.word.forced_win", "help.means.forced_win"),
    ("", "help.word.chances", "help.means.chances"),
    ("", "help.word.slips", "help.means.slips"),
    ("", "screen.review.accuracy", "help.means.accuracy"),
];

const STUDY: [&str; 4] =
    ["study.help.stepping", "study.help.editing", "study.help.asking", "study.help.words"];

pub struct Help {
    rules: Rules,
    subjects: Vec<Subject>,
    more_keys: Vec<KeyRow>,
    page: usize,
    first_row: usize,
}

impl Help {
    /// `scopes` are those of the screen that asked for help. Keys that only that screen has get a
    /// page of their own.
    pub fn new(rules: Rules, opening: Option<OpeningRule>, scopes: &[Scope]) -> Help {
        let mut subjects = vec![Subject::Keys, Subject::Rules];
        subjects.extend(opening.map(Subject::Opening));
        subjects.extend([Subject::Threats, Subject::Words]);
        let is_missing = |&action: &Action| {
            action.keys_in(scopes).next().is_some() && !KEYS.iter().any(|row| row.has(action))
        };
        let more_keys = Vec::from_iter(Action::in_scopes(scopes).filter(is_missing).map(One));
        // The game and the replay need no extra page: the first has all their keys, if not every
        // meaning of each.
        if !more_keys.is_empty() && !scopes.contains(&Scope::Home) {
            subjects.push(Subject::MoreKeys);
        }
        Help { rules, subjects, more_keys, page: 0, first_row: 0 }
    }

    /// Returns the help with a page about studies, and open at that page.
    pub fn for_study(rules: Rules, scopes: &[Scope]) -> Help {
        let mut help = Help::new(rules, None, scopes);
        help.page = help.subjects.iter().take_while(|it| !matches!(it, Subject::MoreKeys)).count();
        help.subjects.insert(help.page, Subject::Study);
        help
    }
}

impl Screen for Help {
    fn handle(&mut self, input: Input, _: &mut Context) -> Flow {
        let page = match input {
            Input::Left => cycle(self.page, -1, self.subjects.len()),
            Input::Right | Input::Tab | Input::Enter => cycle(self.page, 1, self.subjects.len()),
            Input::Row(page) if page < self.subjects.len() => page,
            Input::Do(Action::Help) => return Flow::Pass(Input::Esc),
            _ => {
                let Some(rows) = input.rows(10) else { return Flow::Pass(input) };
                self.first_row = self.first_row.saturating_add_signed(rows);
                return Flow::Done;
            }
        };
        (self.page, self.first_row) = (page, 0);
        Flow::Done
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (lang, palette, area) =
            (canvas.lang, canvas.palette.for_board(self.rules), canvas.area);
        let wording = palette.wording(lang);
        let mut inside = canvas.panel(area, Action::Help.title(lang), false);
        inside.x += inside.width.saturating_sub(MAX_WIDTH) / 2;
        inside.width = inside.width.min(MAX_WIDTH);

        let mut x = inside.x;
        for (page, subject) in self.subjects.iter().enumerate() {
            let (name, style) = match page == self.page {
                true => (format!("[{}]", subject.name(lang)), palette.selected()),
                false => (format!(" {} ", subject.name(lang)), Style::new()),
            };
            let place = Rect { x, width: width(&name), height: 1, ..inside }.intersection(inside);
            canvas.line(place, 0, Line::styled(name, style));
            canvas.targets.push((place, Input::Row(page)));
            x = place.right() + 2;
        }
        let [_, inside] = split_top(inside, 2);

        let mut page = Page { wording, palette, width: inside.width, lines: Vec::new() };
        match self.subjects[self.page] {
            Subject::Keys => page.keys(self.rules),
            Subject::MoreKeys => page.key_rows(&self.more_keys, [11, 11]),
            Subject::Rules => page.rules(self.rules),
            Subject::Opening(rule) => page.text(text::opening::explanation(wording, rule)),
            Subject::Threats => page.threats(self.rules),
            Subject::Words => page.lessons(&WORDS),
            Subject::Study => STUDY.into_iter().for_each(|key| page.text(say!(wording, key))),
        }
        let hidden = page.lines.len().saturating_sub(inside.height.into());
        self.first_row = self.first_row.min(hidden);
        if self.first_row < hidden {
            canvas.more_below(area);
        }
        canvas.lines(inside, page.lines.into_iter().skip(self.first_row));
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![footer::PAGE, footer::BACK, footer::key(Action::Quit)]
    }
}

struct Page {
    wording: Wording,
    palette: Palette,
    width: u16,
    lines: Vec<Line<'static>>,
}

impl Page {
    fn text(&mut self, text: impl Into<String>) {
        if !self.lines.is_empty() {
            self.lines.push(Line::default());
        }
        self.lines.extend(paragraphs(&[(text.into(), Style::new())], self.width));
    }

    fn keys(&mut self, rules: Rules) {
        let (lang, palette) = (self.wording.lang, self.palette);
        self.text(text::game::goal(self.wording, rules));
        self.lines.push(Line::default());
        self.key_rows(&KEYS, [15, 8]);
        let other_ways = lang.get(if Steering::has_digit_keys(rules) {
            "help.cells"
        } else {
            PlacementText::of(rules.rule()).other_ways_to_move
        });
        let notes = format!("{other_ways}\n{}", lang.get("help.crooked"));
        self.lines.extend(paragraphs(&[(notes, palette.muted())], self.width));
    }

    /// Adds rows of keys, in two columns if there is room. `key_widths` holds the width of the
    /// keys' names in each column.
    fn key_rows(&mut self, keys: &[KeyRow], key_widths: [u16; 2]) {
        const HELP_WIDTH: u16 = 26;
        let rows = if self.width >= 74 { keys.len().div_ceil(2) } else { keys.len() };
        for row in 0..rows {
            let (mut spans, mut room) = (Vec::new(), self.width);
            for (key, key_width) in keys.iter().skip(row).step_by(rows).zip(key_widths) {
                let (names, help) = key.text(self.wording.lang);
                room -= key_width;
                let help_width = if spans.is_empty() { HELP_WIDTH.min(room) } else { room };
                room -= help_width;
                spans.push(Span::styled(pad(&names, key_width), self.palette.accent()));
                spans.push(pad(help, help_width).into());
            }
            self.lines.push(spans.into());
        }
    }

    fn rules(&mut self, rules: Rules) {
        let wording = self.wording;
        let turns = PlacementText::of(rules.rule()).how_turns_go;
        self.text(
            wording.lang.paragraph(&[say!(wording, turns), text::game::goal(wording, rules)]),
        );
        self.legend();
        let line = "X".repeat(rules.win());
        self.lesson(&line, say!(wording, "help.rule.line", win = rules.win()), "help.rule.wins");
        let rule = rules.rule();
        if !rule.blocked_line_wins(Side::X) {
            let [open, blocked] =
                ["help.rule.one_end", "help.rule.both_ends"].map(|it| say!(wording, it));
            self.lesson(&format!("O{line}."), open, "help.rule.one_end_wins");
            self.lesson(&format!("O{line}O"), blocked, "help.rule.does_not_win");
        }
        let longer = if rule.overline_wins(Side::X) {
            "help.rule.longer_wins"
        } else {
            "help.rule.does_not_win"
        };
        let add_longer = |page: &mut Page| {
            page.lesson(&format!("{line}X"), say!(wording, "help.rule.longer"), longer)
        };
        match rule.fouls(Side::X) {
            Fouls::None => add_longer(self),
            Fouls::DoubleThree => {
                add_longer(self);
                self.lessons(&[DOUBLE_THREE_OF_EITHER_SIDE]);
                return self.text(say!(wording, "help.rule.omok"));
            }
            Fouls::Renju => {
                self.lessons(&FOULS);
                return self.text(say!(wording, "help.rule.renju"));
            }
        }
        self.text(say!(wording, "help.rule.full"));
        self.text(say!(wording, "help.rule.marks"));
    }

    /// Adds a line that shows each side's piece beside its name, unless the pieces are letters.
    fn legend(&mut self) {
        if self.palette.board_style() != BoardStyle::Letters {
            let entry = |side| {
                [self.palette.piece(side), format!(" {}   ", self.wording.side(side)).into()]
            };
            self.lines.push(Side::BOTH.into_iter().flat_map(entry).collect());
        }
    }

    fn threats(&mut self, rules: Rules) {
        match rules.placement() {
            Placement::Free if rules.rule().blocked_line_wins(Side::X) => self.lessons(&THREATS),
            Placement::Free => self.lessons(&[&[FOUR_WITH_TWO_BLOCKS], &THREATS[1..]].concat()),
            Placement::Gravity => return self.lessons(&GRAVITY_THREATS),
        }
        if rules.win() != 5 {
            self.text(say!(self.wording, "help.means.other_lengths", win = rules.win()));
        }
    }

    fn lessons(&mut self, lessons: &[Lesson]) {
        for &(diagram, name, text) in lessons {
            self.lesson(diagram, self.wording.lang.get(name).into(), text);
        }
    }

    /// Adds a diagram with its name and explanation beside it, or below it if the diagram is wide.
    fn lesson(&mut self, diagram: &str, name: String, text: &'static str) {
        let indent: u16 = if diagram.is_empty() { 0 } else { 16 };
        if !self.lines.is_empty() {
            self.lines.push(Line::default());
        }
        let mut rows: Vec<Line> = diagram.split('/').map(|row| self.stones(row)).collect();
        if rows.iter().any(|row| row.width() > indent.into()) {
            self.lines.append(&mut rows);
        }
        let sentence =
            say!(self.wording, "help.lesson", name = name, text = say!(self.wording, text));
        let mut text = paragraphs(&[(sentence, Style::new())], self.width - indent);
        if let Some(rest) = text[0].to_string().strip_prefix(&name) {
            text[0] = vec![Span::styled(name, Style::new().bold()), rest.to_owned().into()].into();
        }
        rows.resize(rows.len().max(text.len()), Line::default());
        text.resize(rows.len(), Line::default());
        for (mut row, text) in rows.into_iter().zip(text) {
            row.push_span(" ".repeat(usize::from(indent) - row.width()));
            row.extend(text);
            self.lines.push(row);
        }
    }

    /// Returns one row of a diagram. Stones lie on the colour of the board, since black ones would
    /// not show on a dark page.
    fn stones(&self, row: &str) -> Line<'static> {
        let palette = self.palette;
        let board = if palette.has_stones() { palette.board_background() } else { Style::new() };
        let colours = &palette.colours.board;
        let [free, good, bad] = match palette.has_stones() && palette.has_colour() {
            true => {
                [palette.fg(BLACK), palette.fg(colours.good).bold(), palette.fg(colours.bad).bold()]
            }
            false => [palette.muted(), palette.good(), palette.bad()],
        };
        let point = |character| match character {
            'X' => palette.piece(Side::X),
            'O' => palette.piece(Side::O),
            '*' => Span::styled("*", good.patch(board)),
            '#' => Span::styled(palette.symbol("×", "#"), bad.patch(board)),
            _ => Span::styled(palette.symbol("·", "."), free.patch(board)),
        };
        let margin = palette.has_stones().then(|| Span::styled(" ", board));
        margin
            .into_iter()
            .chain(row.chars().flat_map(|it| [point(it), Span::styled(" ", board)]))
            .collect()
    }
}
