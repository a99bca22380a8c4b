//! The screen on which the user picks an opponent: a level, a person or another computer.

mod rows;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use rows::{Choice, Row, rows};

use super::{Flow, Screen};
use crate::ai::Level;
use crate::referee::player::Player;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{self, say};
use crate::ui::tui::Context;
use crate::ui::tui::canvas::{Canvas, paragraphs, scrolled, split_top};
use crate::ui::tui::choice_list::{MIN_WIDTH_FOR_DESCRIPTIONS, list_area};
use crate::ui::tui::columns::pad;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::{Input, cycle};
use crate::ui::tui::queue::UiEvent;
use crate::ui::tui::setup::Setup;

/// The width of a row's key and name, which for a band includes its levels.
const NAME_WIDTH: u16 = 29;
/// The width of a band's key and name, and then of each of its levels.
const BAND_WIDTHS: [u16; 2] = [12, 4];

enum ListLine<'a> {
    /// The heading of a group, or if it is empty, the gap above one.
    Heading(&'static str),
    /// A row, and the number of choices in the rows above it.
    Row(&'a Row, usize),
}

pub struct Opponents {
    setup: Setup,
    chosen: Choice,
    /// The level number that the digit keys have typed so far.
    typed: u8,
    first_line: usize,
}

impl Opponents {
    /// Opens the list at the opponent of `setup`.
    pub fn new(setup: Setup) -> Opponents {
        let chosen = match setup.opponent() {
            opponent if *opponent == Player::HUMAN => Choice::Do(Action::TwoPlayers),
            opponent => Choice::Play(opponent.clone()),
        };
        Opponents { setup, chosen, typed: 0, first_line: 0 }
    }

    /// Returns the index of the selected row, and of the selected choice in that row.
    fn position(&self, rows: &[Row]) -> (usize, usize) {
        let within = |row: &Row| row.choices.iter().position(|it| *it == self.chosen);
        rows.iter().enumerate().find_map(|(at, row)| Some((at, within(row)?))).unwrap_or_default()
    }

    /// Draws one row. `first` is the number of choices in the rows above it.
    fn draw_row(&self, canvas: &mut Canvas, area: Rect, row: &Row, first: usize) {
        let (palette, is_chosen) = (canvas.palette, row.choices.contains(&self.chosen));
        let key = Span::styled(format!("{} ", row.key.unwrap_or(' ')), palette.accent());
        let name_width = if row.is_band { BAND_WIDTHS[0] } else { NAME_WIDTH - 1 } - 2;
        let style = if is_chosen && !row.is_band { palette.selected() } else { Style::new() };
        canvas.line(area, 0, vec![key, Span::styled(pad(&row.name, name_width), style)]);
        canvas.targets.push((area, Input::Row(first)));
        if is_chosen {
            canvas.pointer(area);
        }
        for (index, choice) in row.choices.iter().enumerate().filter(|_| row.is_band) {
            let Choice::Play(Player::Level(level)) = choice else { continue };
            let number = text::levels::number(*level);
            let x = area.x + BAND_WIDTHS[0] + index as u16 * BAND_WIDTHS[1];
            let place = Rect { x, width: BAND_WIDTHS[1], ..area };
            let span = match *choice == self.chosen {
                true => Span::styled(format!("[{number:>2}]"), palette.selected()),
                false => Span::styled(format!(" {number:>2} "), Style::new().bold()),
            };
            canvas.line(place, 0, span);
            canvas.targets.push((place, Input::Row(first + index)));
        }
        if area.width >= MIN_WIDTH_FOR_DESCRIPTIONS {
            let place = Rect { x: area.x + NAME_WIDTH, width: area.width - NAME_WIDTH, ..area };
            canvas.line(place, 0, row.about.clone());
        }
    }

    /// Returns the note below the list, which describes the selected level. On a narrow screen it
    /// describes any other selected row too.
    fn description(&self, canvas: &Canvas, row: &Row, is_narrow: bool) -> String {
        match self.chosen {
            Choice::Play(Player::Level(level)) if row.is_band => {
                let (name, style) = (
                    text::game::level(canvas.wording(), level),
                    text::levels::style(canvas.lang, level),
                );
                say!(canvas.lang, "menu.opponents.described", name = name, style = style)
            }
            _ if is_narrow => row.about.clone(),
            _ => String::new(),
        }
    }
}

fn pick(choice: Choice, context: &mut Context) -> Flow {
    match choice {
        Choice::Play(player) => context.send(UiEvent::SetOpponent(player)),
        Choice::Do(action) => return Flow::Pass(Input::Do(action)),
    }
    Flow::Done
}

impl Screen for Opponents {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        let rows = rows(context.wording(), &self.setup, &context.settings);
        let all = Vec::from_iter(rows.iter().flat_map(|row| &row.choices));
        let ((row, column), typed) = (self.position(&rows), std::mem::take(&mut self.typed));
        let in_row = |row: &Row| row.choices[column.min(row.choices.len() - 1)].clone();
        let along = |step| {
            let index = all.iter().position(|it| **it == self.chosen).unwrap_or(0);
            all[cycle(index, step, all.len())].clone()
        };
        self.chosen = match input {
            Input::Enter => return pick(rows[row].choices[column].clone(), context),
            Input::Row(index) if let Some(&choice) = all.get(index) => {
                return pick(choice.clone(), context);
            }
            Input::Char(key) if let Some(row) = rows.iter().find(|it| it.key == Some(key)) => {
                return pick(row.choices[0].clone(), context);
            }
            Input::Char(digit @ '0'..='9') => {
                let digit = digit as u8 - b'0';
                self.typed =
                    Some(10 * typed + digit).filter(|&it| it <= Level::TOP).unwrap_or(digit);
                Choice::Play(Player::Level(Level::numbered(self.typed)))
            }
            Input::Left => along(-1),
            Input::Right | Input::Tab => along(1),
            Input::Up => in_row(&rows[cycle(row, -1, rows.len())]),
            Input::Down => in_row(&rows[cycle(row, 1, rows.len())]),
            _ => {
                let Some(step) = input.rows(5) else { return Flow::Pass(input) };
                in_row(&rows[row.saturating_add_signed(step).min(rows.len() - 1)])
            }
        };
        Flow::Done
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (area, rows) = (canvas.area, rows(canvas.wording(), &self.setup, &context.settings));
        let inside = canvas.panel(area, Action::ChooseOpponent.title(canvas.lang), true);
        let centred = list_area(inside);
        let is_narrow = centred.width < MIN_WIDTH_FOR_DESCRIPTIONS;
        let note_height = 1 + u16::from(is_narrow);

        let (mut lines, mut choices, mut chosen_line) = (Vec::new(), 0, 0);
        for (index, row) in rows.iter().enumerate() {
            if let Some(heading) = row.heading {
                lines.extend((index > 0).then_some(ListLine::Heading("")));
                lines.push(ListLine::Heading(heading));
            }
            chosen_line = if index == self.position(&rows).0 { lines.len() } else { chosen_line };
            lines.push(ListLine::Row(row, choices));
            choices += row.choices.len();
        }
        let shown = lines.len().min((centred.height - note_height - u16::from(!is_narrow)).into());
        let first = self.first_line.min(chosen_line.saturating_sub(1));
        self.first_line = scrolled(first, chosen_line, shown, lines.len());
        let [list, note] = split_top(centred, shown as u16 + u16::from(!is_narrow));
        for (line, place) in lines.iter().skip(self.first_line).take(shown).zip(list.rows()) {
            match *line {
                ListLine::Row(row, first) => self.draw_row(canvas, place, row, first),
                ListLine::Heading(heading) => {
                    canvas.line(place, 0, Span::styled(heading, Style::new().bold()))
                }
            }
        }
        let description = self.description(canvas, &rows[self.position(&rows).0], is_narrow);
        canvas.lines(note, paragraphs(&[(description, canvas.palette.good())], note.width));
        if self.first_line + shown < lines.len() {
            canvas.next_page_below(area);
        }
    }

    /// The rows have letters of their own, so the keys that open other screens do not work here.
    fn scopes(&self, _: &Context) -> Vec<Scope> {
        vec![Scope::Opponents, Scope::Everywhere]
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![footer::CHOOSE, footer::PLAY, footer::BACK, footer::key(Action::Quit)]
    }
}
