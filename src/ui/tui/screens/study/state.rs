//! What the study screen holds, and how it changes its mode.

use super::chooser::Chooser;
use super::editor::EditorView;
use super::mode::Mode;
use crate::app::study::{Place, RepertoireDrill, Study, Tools};
use crate::engine::tree::NodeId;
use crate::engine::{Point, Side};
use crate::net::shared_game::Terms;
use crate::ui::actions::Action;
use crate::ui::text::{self, Wording};
use crate::ui::tui::Context;
use crate::ui::tui::advice::Advice;
use crate::ui::tui::board::Board;
use crate::ui::tui::setup::Setup;

pub struct StudyScreen {
    pub(super) study: Study,
    pub(super) mode: Mode,
    /// The modes that Esc returns to, each with the node at which it was left.
    pub(super) earlier_modes: Vec<(Mode, NodeId)>,
    pub(super) board: Board,
    /// Whether the board's cursor is shown. While it is hidden, left and right step through moves.
    pub(super) has_cursor: bool,
    pub(super) has_numbers: bool,
    /// The user's own side, if they played the game without a name.
    pub you: Option<Side>,
    pub(super) tools: Tools,
    pub(super) advice: Advice,
    /// The analysis's move that the user has selected. The board then shows only its line.
    pub(super) followed: Option<Point>,
    /// An action that waits for the analysis's first move.
    pub(super) deferred: Option<Action>,
    /// The action that opened the prompt.
    pub(super) prompted_by: Action,
    pub(super) chooser: Option<Chooser>,
    pub(super) editor: Option<EditorView>,
    pub(super) drill: Option<RepertoireDrill>,
    /// Whether the record came with comments, which then have a panel in every mode.
    pub(super) has_comments: bool,
    /// Whether the screen was opened from the game in progress, whose clock then keeps running.
    pub(super) is_of_the_game: bool,
}

impl StudyScreen {
    pub fn new(study: Study, mode: Mode, context: &mut Context) -> StudyScreen {
        let options = context.session.options();
        let mut screen = StudyScreen {
            mode,
            earlier_modes: Vec::new(),
            board: Board::at_last_move(study.game()),
            has_cursor: false,
            has_numbers: true,
            you: None,
            tools: Tools::new(&context.store, options, context.settings.lines, &context.waker),
            advice: Advice::new(study.game()),
            followed: None,
            deferred: None,
            prompted_by: Action::Comment,
            chooser: None,
            editor: None,
            drill: None,
            has_comments: mode != Mode::Study && study.tree().stats().comments > 0,
            is_of_the_game: context.has_game && study.game() == context.game(),
            study,
        };
        screen.enter(mode, context);
        screen
    }

    /// Returns the choices for a new game: the record's board, with the usual players and clock.
    pub fn setup(&self, context: &Context) -> Setup {
        let terms =
            Terms { rules: self.study.game().rules(), start: None, clock: context.settings.clock };
        Setup::new(terms, context.settings.players.clone(), Side::X)
    }

    pub(super) fn wording(&self, context: &Context) -> Wording {
        context.wording_for(self.study.game().rules())
    }

    /// Returns whether the screen stands in for the game in progress, and is not open over it.
    pub(super) fn is_at_bottom(&self) -> bool {
        self.earlier_modes.first().map_or(self.mode, |it| it.0) == Mode::Replay
    }

    /// Goes into a mode as the user asked, with what that mode starts with.
    pub(super) fn enter(&mut self, mode: Mode, context: &mut Context) {
        self.switch_to(mode, context);
        self.tools.is_analysing |= mode == Mode::Analysis;
        if mode == Mode::Study {
            self.study.look_past_the_end();
            self.chooser = text::study::earlier(context.lang(), &self.study).map(Chooser::new);
        }
    }

    pub(super) fn switch_to(&mut self, mode: Mode, context: &mut Context) {
        if mode != self.mode {
            self.earlier_modes.push((self.mode, self.study.tree().cursor()));
            self.mode = mode;
        }
        if mode != Mode::Replay {
            context.note_coaching(self.study.game());
        }
    }

    /// Returns to the mode before this one. Returns false if the screen was opened in this mode.
    pub(super) fn leave_mode(&mut self) -> bool {
        let Some((mode, node)) = self.earlier_modes.pop() else { return false };
        if mode == Mode::Replay {
            self.study.return_to_the_game();
        }
        self.study.go_to(Place { node, then: None });
        (self.mode, self.has_cursor, self.followed) = (mode, false, None);
        self.tools.is_analysing = mode == Mode::Analysis;
        self.tools.outside.take_if(|_| mode == Mode::Replay);
        true
    }

    /// Returns the followed move's rank among the listed moves, if it is still among them.
    pub(super) fn followed_rank(&self) -> Option<usize> {
        self.tools.ranking()?.best().iter().position(|it| Some(it.line.point) == self.followed)
    }
}
