//! The game screen's instructions, buttons and marks during an opening such as Swap2.

use ratatui::style::Style;
use ratatui::text::Span;

use super::state::GameScreen;
use crate::engine::Side;
use crate::engine::opening::{MAX_DECLARED, NamedOpening, Opening, Start, Task};
use crate::referee::{Act, Contest, Seat};
use crate::ui::text::{self, Lang, say};
use crate::ui::tui::Context;
use crate::ui::tui::board::{Mark, MarkKind};
use crate::ui::tui::canvas::{Canvas, Note};
use crate::ui::tui::columns::fit;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::guide::{self, Guide};
use crate::ui::tui::input::{Input, cycle};

/// Returns the opening if it is under way and a person at this keyboard is to take its next step.
pub(super) fn awaiting_a_person(contest: &Contest) -> Option<&Opening> {
    let is_person = contest.player(contest.on_move()?).is_human();
    contest.opening_under_way().filter(|_| is_person)
}

/// Returns the choices that the current step offers a person as buttons, such as swap or stay.
pub(super) fn buttons(contest: &Contest) -> Vec<Act> {
    match awaiting_a_person(contest).and_then(Opening::task) {
        Some(Task::Declare) => (1..=MAX_DECLARED).map(Act::Declare).collect(),
        task => task.into_iter().flat_map(Task::choices).map(Act::Choose).collect(),
    }
}

/// Returns the footer's first keys for the current step, or `None` if the step just places a stone.
pub(super) fn hints(contest: &Contest) -> Option<Vec<KeyHint>> {
    Some(match awaiting_a_person(contest)?.task()? {
        Task::Place(_) => return None,
        Task::Choose(_) | Task::Declare => {
            vec![footer::CHOOSE, footer::GO]
        }
        Task::Offer => vec![footer::MOVE, footer::OFFER_MOVE],
        Task::Keep => vec![footer::MOVE, footer::KEEP_MOVE, footer::TYPE_LETTER],
    })
}

/// Returns the opening while it is under way and for one move after it, so that both players see
/// how it ended.
fn recent_opening(contest: &Contest) -> Option<&Opening> {
    let is_fresh = |opening: &&Opening| contest.tree().depth() <= opening.stones() + 1;
    contest.opening().filter(is_fresh).filter(|_| contest.finish().is_none())
}

impl GameScreen {
    /// Lets the input select or press one of the opening's buttons. Returns any other input.
    pub(super) fn handle_buttons(&mut self, input: Input, context: &mut Context) -> Option<Input> {
        let buttons = buttons(context.contest());
        let pressed = (0..buttons.len()).find(|&index| guide::key(index) == input);
        let step = match (input, pressed.or(self.button.filter(|_| input == Input::Enter))) {
            _ if buttons.is_empty() => return Some(input),
            (_, Some(index)) => {
                context.act(*buttons.get(index)?);
                return None;
            }
            (Input::Up | Input::Left, _) => -1,
            (Input::Down | Input::Right, _) => 1,
            _ => return Some(input),
        };
        // No button is selected at first, since the Enter that placed a stone may be pressed twice.
        let first = cycle(0, step.min(0), buttons.len());
        self.button = Some(self.button.map_or(first, |index| cycle(index, step, buttons.len())));
        None
    }

    pub(super) fn guide(&self, canvas: &Canvas, context: &Context) -> Option<Guide> {
        let (wording, contest, palette) = (canvas.wording(), context.contest(), canvas.palette);
        let (held, _) = contest.opening_under_way()?.current_step()?;
        let label = |act| match act {
            Act::Choose(choice) => Some(text::opening::choice(wording, choice, held)),
            _ => None,
        };
        let tip =
            awaiting_a_person(contest).and_then(|opening| text::opening::tip(wording, opening));
        Some(Guide {
            before: recap(context).map(|words| (words, Style::new())),
            instruction: (text::opening::instruction(wording, &context.session)?, palette.accent()),
            after: tip.map(|words| (words, palette.muted())),
            buttons: buttons(contest).into_iter().map(label).collect(),
            chosen: self.button,
        })
    }
}

/// Describes the latest step if it was a choice. A computer's choice stays on screen for the rest
/// of its turn.
fn recap(context: &Context) -> Option<String> {
    let (contest, taken) =
        (context.contest(), recent_opening(context.contest())?.completed_steps());
    let turn = taken.chunk_by(|a, b| a.by_opener == b.by_opener).next_back()?;
    let player = contest.player(contest.seat(contest.opening()?.colour_of(turn[0])));
    let steps = turn.iter().rev().take(if player.is_human() { 1 } else { turn.len() });
    let mut choices = steps.filter(|it| it.task != Task::Offer);
    choices.find_map(|&it| text::opening::recap(context.wording(), &context.session, it))
}

/// Returns the name for the board's title: the opening rule, or the named renju opening once the
/// stones form one.
pub(super) fn name(lang: Lang, contest: &Contest) -> Option<String> {
    let rule = Start::Rule(contest.opening_under_way()?.rule());
    Some(text::opening::start(lang, NamedOpening::of(contest.game()).map_or(rule, Start::Named)))
}

/// Returns the notes that say how the opening ended and which colour the user has, just after it
/// ends.
pub(super) fn outcome(canvas: &Canvas, context: &Context) -> Option<Vec<Note>> {
    let contest = context.contest();
    let (opening, last) = (contest.opening()?, *contest.opening()?.completed_steps().last()?);
    let is_told =
        |&seat: &Seat| last.task != Task::Keep && contest.side(seat) == opening.colour_of(last);
    let own = contest
        .person()
        .filter(|seat| !is_told(seat))
        .map(|seat| canvas.wording().side(contest.side(seat)));
    let own = own.map(|colour| say!(canvas.wording(), "opening.you_have", colour = colour));
    let lines = [recap(context)?].into_iter().chain(own);
    Some(lines.map(|words| (words, canvas.palette.accent())).collect())
}

/// Returns marks for the central square in which the next stone must go, and for the offered fifth
/// moves.
pub(super) fn marks(contest: &Contest) -> Vec<Mark> {
    let Some(opening) = contest.opening_under_way() else { return Vec::new() };
    let offer =
        |(index, &point)| Mark::new(point, text::opening::letter(index), MarkKind::Move(Side::X));
    opening
        .central_square()
        .map(Mark::shade)
        .chain(opening.offers().iter().enumerate().map(offer))
        .collect()
}

/// Returns the caption that says who has which colour, for a board panel of this width.
pub(super) fn holders(context: &Context, width: u16) -> Option<Vec<Span<'static>>> {
    recent_opening(context.contest())?;
    let holders = text::opening::holders(context.wording(), &context.session);
    let [x, o] = holders.map(|words| fit(&words, width.saturating_sub(7) / 2));
    Some(vec![Span::styled(format!("{x}   {o}"), Style::new().bold())])
}
