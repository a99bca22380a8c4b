//! Help: the keys, the rule in force, and the coach's words, with diagrams.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Flow, Screen};
use crate::engine::opening::OpeningRule;
use crate::engine::{Rule, Rules, Side};
use crate::ui::text::{self, Lang, say};
use crate::ui::tui::Context;
use crate::ui::tui::canvas::{Canvas, paragraphs, split_top};
use crate::ui::tui::columns::{pad, width};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::{self, Input, cycle};
use crate::ui::tui::palette::Palette;

/// Each has a page, which fits 80x24.
#[derive(Clone, Copy)]
enum Subject {
    Keys,
    Rules,
    Opening(OpeningRule),
    Threats,
    Words,
    Study,
}

impl Subject {
    fn name(self, lang: Lang) -> &'static str {
        lang.get(match self {
            Subject::Keys => "help.page.keys",
            Subject::Rules => "help.page.rules",
            Subject::Opening(rule) => return text::opening::rule(lang, rule),
            Subject::Threats => "help.page.threats",
            Subject::Words => "help.page.words",
            Subject::Study => "screen.menu.study",
        })
    }
}

/// Longer lines are hard to read.
const WIDEST: u16 = 96;

/// A key, or the locale key of its keys' names where it has several; and what it does.
const KEYS: [(Result<Input, &str>, &str); 28] = [
    (Err("help.key.arrows"), "help.does.move"),
    (Err("help.key.enter"), "help.does.place"),
    (Ok(input::TYPE), "help.does.type"),
    (Ok(Input::Tab), "help.does.menu"),
    (Ok(input::NEW), "help.does.new"),
    (Err("help.key.undo"), "help.does.undo"),
    (Ok(input::MOVE_NOW), "help.does.move_now"),
    (Ok(input::RESIGN), "help.does.resign"),
    (Ok(input::OFFER_DRAW), "help.does.offer_draw"),
    (Err("help.key.level"), "help.does.level"),
    (Ok(input::NUMBERS), "help.does.numbers"),
    (Err("help.key.friend"), "help.does.friend"),
    (Err("help.key.quit"), "help.does.quit"),
    (Ok(Input::Esc), "help.does.back"),
    (Ok(input::HINT), "help.does.hint"),
    (Ok(input::THREATS), "help.does.warnings"),
    (Ok(input::ANALYSIS), "help.does.analysis"),
    (Ok(input::REVIEW), "help.does.review"),
    (Ok(input::STUDY), "help.does.study"),
    (Ok(input::PUZZLES), "help.does.puzzles"),
    (Ok(input::COURSE), "help.does.course"),
    (Ok(input::INSIGHTS), "help.does.insights"),
    (Ok(input::GAMES), "help.does.games"),
    (Ok(input::OPEN), "help.does.open"),
    (Ok(input::EXPORT), "help.does.export"),
    (Ok(input::SETTINGS), "help.does.settings"),
    (Ok(input::HELP), "help.does.help"),
    (Err("help.key.suspend"), "help.does.suspend"),
];

/// A diagram with its rows parted by `/`, and the locale keys of its name and its text. In a
/// diagram `*` is the point in question, and `#` a forbidden one.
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
    page: usize,
    first_row: usize,
}

impl Help {
    pub fn new(rules: Rules, opening: Option<OpeningRule>) -> Help {
        let mut subjects = vec![Subject::Keys, Subject::Rules];
        subjects.extend(opening.map(Subject::Opening));
        subjects.extend([Subject::Threats, Subject::Words]);
        Help { rules, subjects, page: 0, first_row: 0 }
    }

    pub fn for_study(rules: Rules) -> Help {
        let mut help = Help::new(rules, None);
        help.page = help.subjects.len();
        help.subjects.push(Subject::Study);
        help
    }
}

impl Screen for Help {
    fn handle(&mut self, input: Input, _: &mut Context) -> Flow {
        let page = match input {
            Input::Left => cycle(self.page, -1, self.subjects.len()),
            Input::Right | Input::Tab | Input::Enter => cycle(self.page, 1, self.subjects.len()),
            Input::Row(page) if page < self.subjects.len() => page,
            input::HELP => return Flow::Pass(Input::Esc),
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
        let (lang, palette, area) = (canvas.lang, canvas.palette, canvas.area);
        let mut inside = canvas.panel(area, lang.get("screen.menu.help"), false);
        inside.x += inside.width.saturating_sub(WIDEST) / 2;
        inside.width = inside.width.min(WIDEST);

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

        let mut page = Page { lang, palette, width: inside.width, lines: Vec::new() };
        match self.subjects[self.page] {
            Subject::Keys => page.keys(self.rules),
            Subject::Rules => page.rules(self.rules),
            Subject::Opening(rule) => page.text(text::opening::explanation(lang, rule)),
            Subject::Threats => page.threats(self.rules),
            Subject::Words => page.lessons(&WORDS),
            Subject::Study => STUDY.into_iter().for_each(|key| page.text(lang.get(key))),
        }
        let hidden = page.lines.len().saturating_sub(inside.height.into());
        self.first_row = self.first_row.min(hidden);
        if self.first_row < hidden {
            canvas.more(area);
        }
        canvas.lines(inside, page.lines.into_iter().skip(self.first_row));
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![(Input::Left, "screen.key.page"), footer::BACK, footer::QUIT]
    }
}

struct Page {
    lang: Lang,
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
        let (lang, palette) = (self.lang, self.palette);
        self.text(text::game::goal(lang, rules));
        self.lines.push(Line::default());
        let rows = if self.width >= 74 { KEYS.len() / 2 } else { KEYS.len() };
        for row in 0..rows {
            let mut spans = Vec::new();
            for (key, does) in KEYS.into_iter().skip(row).step_by(rows) {
                let key = key.map_or_else(|names| lang.get(names).to_owned(), Input::name);
                let (key_width, room) = if spans.is_empty() {
                    (15, 26.min(self.width - 15))
                } else {
                    (8, self.width - 49)
                };
                spans.push(Span::styled(pad(&key, key_width), palette.accent()));
                spans.push(pad(lang.get(does), room).into());
            }
            self.lines.push(spans.into());
        }
        let other_ways = lang.get(if rules.has_gravity() { "help.digits" } else { "help.mouse" });
        let notes = format!("{other_ways}\n{}", lang.get("help.crooked"));
        self.lines.extend(paragraphs(&[(notes, palette.muted())], self.width));
    }

    fn rules(&mut self, rules: Rules) {
        let lang = self.lang;
        let turns = if rules.has_gravity() { "help.rule.drops" } else { "help.rule.turns" };
        self.text(lang.paragraph(&[lang.get(turns), &text::game::goal(lang, rules)]));
        let line = "X".repeat(rules.win());
        self.lesson(&line, say!(lang, "help.rule.line", win = rules.win()), "help.rule.wins");
        match rules.rule() {
            Rule::Freestyle | Rule::Gravity => self.lesson(
                &format!("{line}X"),
                say!(lang, "help.rule.longer"),
                "help.rule.longer_wins",
            ),
            Rule::Exact => self.lesson(
                &format!("{line}X"),
                say!(lang, "help.rule.longer"),
                "help.rule.longer_does_not",
            ),
            Rule::Renju => {
                self.lessons(&FOULS);
                return self.text(lang.get("help.rule.renju"));
            }
        }
        self.text(lang.get("help.rule.full"));
        self.text(lang.get("help.rule.marks"));
    }

    fn threats(&mut self, rules: Rules) {
        if rules.has_gravity() {
            return self.lessons(&GRAVITY_THREATS);
        }
        self.lessons(&THREATS);
        if rules.win() != 5 {
            self.text(say!(self.lang, "help.means.other_lengths", win = rules.win()));
        }
    }

    fn lessons(&mut self, lessons: &[Lesson]) {
        for &(diagram, name, text) in lessons {
            self.lesson(diagram, self.lang.get(name).into(), text);
        }
    }

    /// A diagram with its name and text beside it, or below it if it is wide.
    fn lesson(&mut self, diagram: &str, name: String, text: &'static str) {
        let indent: u16 = if diagram.is_empty() { 0 } else { 16 };
        if !self.lines.is_empty() {
            self.lines.push(Line::default());
        }
        let mut rows: Vec<Line> = diagram.split('/').map(|row| self.stones(row)).collect();
        if rows.iter().any(|row| row.width() > indent.into()) {
            self.lines.append(&mut rows);
        }
        let sentence = say!(self.lang, "help.lesson", name = name, text = self.lang.get(text));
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

    fn stones(&self, row: &str) -> Line<'static> {
        let palette = self.palette;
        let point = |character| match character {
            'X' | 'O' => {
                let side = if character == 'X' { Side::X } else { Side::O };
                Span::styled(format!("{side} "), palette.side_colour(side).bold())
            }
            '*' => Span::styled("* ", palette.good()),
            '#' => Span::styled(palette.symbol("× ", "# "), palette.bad()),
            _ => Span::styled(palette.symbol("· ", ". "), palette.muted()),
        };
        row.chars().map(point).collect()
    }
}
