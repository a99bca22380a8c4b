//! The screen that lists the games of a file, for the user to pick one.

use ratatui::style::Style;
use ratatui::text::Span;

use super::{Flow, Screen, with_shared};
use crate::record::Overrides;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{self, say};
use crate::ui::tui::Context;
use crate::ui::tui::FileGames;
use crate::ui::tui::canvas::{Canvas, scrolled};
use crate::ui::tui::columns::pad;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::queue::Route;

pub struct GameChooser {
    games: FileGames,
    chosen: usize,
    first_row: usize,
    page: usize,
}

impl GameChooser {
    pub fn new(games: FileGames) -> GameChooser {
        GameChooser { games, chosen: 0, first_row: 0, page: 1 }
    }
}

impl Screen for GameChooser {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        let FileGames { contents, file, is_for_study } = &self.games;
        let last = contents.games.len().saturating_sub(1);
        match input {
            Input::Row(index) if index != self.chosen => self.chosen = index.min(last),
            Input::Enter | Input::Row(_) => {
                if let Some(Ok(reading)) = contents.games.get(self.chosen) {
                    let game = Some(self.chosen + 1);
                    let file =
                        file.as_ref().map(|(path, given)| (&**path, Overrides { game, ..*given }));
                    context.show_reading(reading.clone(), file, *is_for_study, None);
                }
            }
            Input::Do(Action::Import) if let Some((path, given)) = file => {
                context.open(Route::Import(path.clone(), *given));
            }
            _ => {
                let Some(rows) = input.rows(self.page) else { return Flow::Pass(input) };
                self.chosen = self.chosen.saturating_add_signed(rows).min(last);
            }
        }
        Flow::Done
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (lang, palette, area, contents) =
            (canvas.lang, canvas.palette, canvas.area, &self.games.contents);
        let inside =
            canvas.panel(area, &say!(lang, "study.list.choose", count = contents.count), false);
        self.page = inside.height.max(1).into();
        self.first_row = scrolled(self.first_row, self.chosen, self.page, contents.games.len());
        for ((index, game), place) in
            contents.games.iter().enumerate().skip(self.first_row).zip(inside.rows())
        {
            let (words, style) = match game {
                Ok(reading) => {
                    (text::command::one_line(canvas.wording(), &reading.record), Style::new())
                }
                Err(why) => {
                    (text::record::worded_error(context.general_wording(), why), palette.muted())
                }
            };
            let style = if index == self.chosen { palette.selected() } else { style };
            canvas.line(
                place,
                0,
                Span::styled(pad(&format!("{:>5}  {words}", index + 1), place.width), style),
            );
            canvas.targets.push((place, Input::Row(index)));
            if index == self.chosen {
                canvas.pointer(place);
            }
        }
        canvas.caption(area, vec![format!("{}/{}", self.chosen + 1, contents.count).into()]);
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::FileList])
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let import = self.games.file.as_ref().map(|_| footer::IMPORT_ALL);
        let usual = [footer::CHOOSE, footer::OPEN_ROW];
        usual.into_iter().chain(import).chain([footer::BACK, footer::key(Action::Quit)]).collect()
    }

    fn leaves_the_game(&self) -> bool {
        true
    }
}
