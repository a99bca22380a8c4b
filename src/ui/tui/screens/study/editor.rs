//! The position editor, which replaces the study on screen while it is open.

use crate::app::study::{Edit, Editor, EditorError};
use crate::engine::Game;
use crate::ui::actions::Action;
use crate::ui::actions::study::StudyCommand;
use crate::ui::text::{self, say};
use crate::ui::tui::board::{Board, Cursor, Picture, Steering};
use crate::ui::tui::canvas::{Canvas, paragraphs, split_top};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::side_panel::colour_tag;
use crate::ui::tui::{Context, Tone};

const ITEMS: [Action; 8] = [
    Action::RemoveStones,
    Action::SetTurn,
    Action::Rotate,
    Action::Mirror,
    Action::Shift,
    Action::Clear,
    Action::Undo,
    Action::FinishEditing,
];

pub struct EditorView {
    editor: Editor,
    /// Whether the arrow keys shift all the stones instead of moving the cursor.
    is_shifting: bool,
    /// Whether Esc was just pressed on an invalid position. A second Esc discards the edits.
    is_leaving: bool,
}

impl EditorView {
    pub fn new(game: &Game) -> EditorView {
        EditorView { editor: Editor::new(game), is_shifting: false, is_leaving: false }
    }

    /// Returns the edited position or the reason why it is invalid, or `None` if nothing was
    /// changed.
    pub fn position(&self) -> Option<Result<Game, EditorError>> {
        self.editor.has_changed().then(|| self.editor.game())
    }

    pub fn apply(&mut self, edit: Edit, context: &mut Context) {
        let position = |editor: &Editor| (editor.sketch(), editor.turn());
        let before = position(&self.editor);
        if let Err(why) = self.editor.apply(edit) {
            context.tell(
                Tone::Problem,
                text::study::impossible(context.wording_for(self.editor.sketch().rules()), why),
            );
        } else if position(&self.editor) == before {
            context.tell(Tone::Info, context.lang().get("input.unused.no_change"));
        }
    }

    /// Returns the study command that the input stands for, if any. `Err` returns an input that the
    /// editor does not use.
    pub fn handle(
        &mut self,
        input: Input,
        board: &mut Board,
        context: &mut Context,
    ) -> Result<Option<StudyCommand>, Input> {
        let (was_leaving, sketch) = (std::mem::take(&mut self.is_leaving), self.editor.sketch());
        let was_shifting = std::mem::take(&mut self.is_shifting);
        let input = if let Input::Row(index) = input {
            Input::Do(*ITEMS.get(index).ok_or(input)?)
        } else {
            input
        };
        let edit = match input {
            Input::Left | Input::Right | Input::Up | Input::Down if was_shifting => {
                self.is_shifting = true;
                let along = |less, more| isize::from(input == more) - isize::from(input == less);
                Edit::Shift(along(Input::Left, Input::Right), along(Input::Down, Input::Up))
            }
            Input::Do(Action::Shift) | Input::Esc | Input::Enter if was_shifting => {
                return Ok(None);
            }
            Input::Do(Action::Shift) => {
                self.is_shifting = true;
                return Ok(None);
            }
            Input::Esc if matches!(self.position(), Some(Err(_))) && !was_leaving => {
                self.is_leaving = true;
                context.tell(Tone::Problem, say!(context.lang(), "study.editor.give_up"));
                return Ok(None);
            }
            Input::Esc => return Ok(Some(StudyCommand::CloseEditor(!was_leaving))),
            Input::Do(Action::RemoveStones) => Edit::Put(None, vec![board.removal_point(&sketch)]),
            Input::Do(Action::SetTurn) => Edit::Turn(self.editor.turn().opponent()),
            Input::Do(action) => return StudyCommand::of(action, true).map(Some).ok_or(input),
            Input::Drop(point) => {
                board.cursor = point;
                Edit::Cycle(point)
            }
            _ => match board.handle(input, &sketch)? {
                Some(point) => match Steering::of(sketch.rules()) {
                    Steering::Points => Edit::Cycle(point),
                    Steering::Columns => Edit::Put(Some(self.editor.turn()), vec![point]),
                },
                None => return Ok(None),
            },
        };
        Ok(Some(StudyCommand::Edit(edit)))
    }

    pub fn draw(&self, canvas: &mut Canvas, board: &mut Board) {
        let ([main, side], wording, palette) = (canvas.columns(), canvas.wording(), canvas.palette);
        let (game, turn) = (self.editor.sketch(), self.editor.turn());
        board.draw(
            canvas,
            main,
            Picture::still(
                wording.lang.get("study.editor.title"),
                &game,
                Vec::new(),
                Cursor::Empty,
            ),
        );

        let height = side.height.saturating_sub(ITEMS.len() as u16 + 2).max(5);
        let [top, list] = split_top(side, height);
        let inside = canvas.panel(top, wording.lang.get("screen.panel.turn"), false);
        colour_tag(canvas, top, wording.lang.get("screen.panel.turn"), Some(turn));
        let note = match (self.editor.game(), self.editor.warning()) {
            _ if self.is_shifting => (say!(wording, "study.editor.shifting"), palette.accent()),
            (Err(why), _) => (text::study::impossible(wording, why), palette.bad()),
            (_, Some(doubt)) => (text::study::doubt(wording, doubt), palette.accent().not_bold()),
            (Ok(_), None) => (say!(wording, "study.editor.about"), palette.muted()),
        };
        let turn = (say!(wording, "game.status.to_move", side = turn), palette.side(turn).bold());
        canvas.lines(inside, paragraphs(&[turn, note], inside.width));

        let inside = canvas.panel(list, wording.lang.get("study.editor.title"), false);
        for ((index, action), place) in ITEMS.into_iter().enumerate().zip(inside.rows()) {
            canvas.button(
                place,
                index,
                action.title(wording.lang),
                &Input::Do(action).name(),
                action == Action::Shift && self.is_shifting,
            );
        }
    }

    pub fn hints(&self) -> Vec<KeyHint> {
        match self.is_shifting {
            true => vec![footer::SHIFT_STONES, footer::DONE],
            false => {
                vec![
                    footer::MOVE,
                    footer::CYCLE_STONE,
                    footer::key(Action::Undo),
                    footer::CLOSE_EDITOR,
                ]
            }
        }
    }
}
