//! The banner, notes and keys that the game screen offers once the game is over.

use ratatui::style::Style;

use crate::ai::Level;
use crate::ai::recent_results::GameResult;
use crate::referee::Contest;
use crate::referee::player::Player;
use crate::ui::actions::Action;
use crate::ui::text::{self, say};
use crate::ui::tui::banner::Banner;
use crate::ui::tui::canvas::{Canvas, Note};
use crate::ui::tui::input::Input;
use crate::ui::tui::{Context, Tone};

/// Returns the level that [`Action::Harder`] or [`Action::Easier`] leads to. Returns `None` if the
/// game was not against a level, or if there is no level further in that direction.
fn level_after(key: Input, context: &Context) -> Option<Level> {
    let (_, level) = context.contest().person_and_level()?;
    match context.session.local.suggestion() {
        Some((result, suggested)) if key == key_after(result) => Some(suggested),
        _ => level
            .next(if key == Input::Do(Action::Harder) { 1 } else { -1 }, context.game().rules()),
    }
}

fn key_after(result: GameResult) -> Input {
    if result == GameResult::Won { Input::Do(Action::Harder) } else { Input::Do(Action::Easier) }
}

/// Starts a game on the same board against a harder or an easier level.
pub(super) fn play_another_level(key: Input, context: &mut Context) {
    let Some(level) = level_after(key, context) else {
        return context.tell(Tone::Info, say!(context.lang(), "screen.turn.no_such_level"));
    };
    let (rules, clock) = (context.game().rules(), context.contest().time_control());
    let mut players = context.session.series().players;
    if players.iter().filter(|it| it.is_human()).count() != 1 {
        players = context.contest().lineup();
    }
    let players = players.map(|it| if it.is_human() { it } else { Player::Level(level) });
    let start = context.contest().start();
    context.remember_game(rules, start, &players, clock);
    context.play(Contest::starting(rules, start, players, clock));
}

pub(super) fn banner(canvas: &Canvas, context: &Context) -> Option<Banner> {
    let (wording, contest, result) =
        (canvas.wording(), context.contest(), context.session.user_result());
    let winner = contest.finish()?.winner;
    let headline = match (winner, result) {
        (None, _) => say!(wording, "game.status.draw"),
        (_, Some(GameResult::Won)) => say!(wording, "screen.banner.won"),
        (_, Some(_)) => say!(wording, "screen.banner.lost"),
        (Some(side), None) => {
            let name =
                text::series::participant(wording, &context.session.series(), contest.seat(side));

            say!(wording, "screen.banner.winner", name = name.unwrap_or(wording.side(side).into()))
        }
    };
    let key = result.map_or(Input::Do(Action::Easier), key_after);
    // `auto` changes its level by itself, so no other level is offered after playing it.
    let level = level_after(key, context).filter(|_| !contest.players().contains(&Player::Auto));
    let level = level.map(|level| (key, text::game::level(wording, level)));
    let new = if context.session.has_fixed_terms() { Action::Leave } else { Action::NewGame };
    let button = |action: Action| (Input::Do(action), action.label(wording.lang).to_owned());
    // With a friend elsewhere, a new game begins with leaving the friend, even one who has gone.
    let new = (Input::Do(Action::NewGame), new.label(wording.lang).to_owned());
    let mut actions = vec![button(Action::Rematch), button(Action::Review), level.unwrap_or(new)];
    actions
        .retain(|action| action.0 != Input::Do(Action::Rematch) || context.session.can_rematch());
    Some(Banner {
        headline,
        is_celebration: winner.is_some() && result != Some(GameResult::Lost),
        actions,
    })
}

pub(super) fn notes(canvas: &Canvas, context: &Context) -> Vec<Note> {
    rating_note(canvas, context).into_iter().chain(next_steps(canvas, context)).collect()
}

/// Says how the game changed the user's rating. Returns `None` if the game was not rated.
fn rating_note(canvas: &Canvas, context: &Context) -> Option<Note> {
    let rating = context.session.local.rating()?;
    let style = if rating.last_change() > 0 { canvas.palette.good() } else { Style::new() };
    Some((text::rating::change(canvas.lang, rating), style))
}

fn next_steps(canvas: &Canvas, context: &Context) -> Vec<Note> {
    let (wording, palette) = (canvas.wording(), canvas.palette);
    if let Some((result, level)) = context.session.local.suggestion() {
        let words = text::levels::suggestion(wording, result, level);
        return vec![(
            say!(wording, "screen.turn.suggestion", words = words, key = key_after(result).name()),
            palette.accent(),
        )];
    }
    let is_on_the_board = context.contest().finish().is_some_and(|it| it.ending.is_none());
    let has_lost = is_on_the_board && context.session.user_result() == Some(GameResult::Lost);
    let review = if has_lost { "screen.turn.review_loss" } else { "screen.turn.review" };
    // The banner offers the rematch too, so this note gives its row up to the rating.
    let next = (context.session.can_rematch() && context.session.local.rating().is_none())
        .then(|| (say!(wording, "screen.turn.next_game"), palette.muted()));
    [(say!(wording, review), palette.good())].into_iter().chain(next).collect()
}
