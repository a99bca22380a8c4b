//! The short line that answers a key which does nothing on the screen.

use super::board::Steering;
use super::input::Input;
use crate::engine::Rules;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{Lang, say};

/// Says what to press instead of `input`. `None` stands for a key that the program never uses.
pub fn advice(lang: Lang, input: Option<Input>, scopes: &[Scope], rules: Rules) -> String {
    let is_playing = scopes.contains(&Scope::Game) && !scopes.contains(&Scope::Finished);
    let key = match (input, Steering::of(rules)) {
        (Some(Input::Do(action)), _) => {
            return say!(lang, "input.unused.action", title = action.title(lang));
        }
        (Some(Input::BetweenPoints), _) => "input.unused.between",
        (Some(Input::Esc), _) => "input.unused.back",
        // The lobby has no palette, since `:` asks for the user's name there.
        _ if Action::Prompt.keys_in(scopes).next().is_none() => "input.unused.no_palette",
        _ if !is_playing => "input.unused.key",
        (_, Steering::Columns) => "input.unused.columns",
        _ if Steering::has_digit_keys(rules) => "input.unused.cells",
        (Some(Input::Char('0'..='9')), _) => "input.unused.digit",
        (_, Steering::Points) => "input.unused.points",
    };
    say!(lang, key)
}
