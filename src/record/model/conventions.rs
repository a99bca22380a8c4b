//! How record formats differ between free placement and gravity. No other module of `record`
//! matches on [`Placement`].

use crate::engine::{Game, Move, Placement, Rule, Rules, Side};

/// The rule that is tried for a move list made of columns, when the user has named no rule.
pub(crate) const COLUMN_RULE: Rule = Rules::FOUR_IN_A_ROW.rule();

/// The conventions that depend on whether stones are placed freely or fall.
pub(crate) struct Conventions {
    /// The columns and rows to assume when no size is given. `None` means the smallest usual square
    /// board that holds the moves.
    pub default_size: Option<(usize, usize)>,
    /// Whether a column's letter or number is enough to name a move.
    pub has_column_moves: bool,
    /// Whether stones are placed as in gomoku. Only then can other gomoku programs replay the game,
    /// and only then is five in a row its likely goal.
    pub is_like_gomoku: bool,
    /// Returns the set-up as moves that alternate from X and leave the right side to move.
    setup_moves: fn(&Game) -> Vec<Move>,
}

impl Conventions {
    pub fn of(rule: Rule) -> Conventions {
        match rule.placement() {
            Placement::Free => Conventions {
                default_size: None,
                has_column_moves: false,
                is_like_gomoku: true,
                setup_moves: setup_by_turns,
            },
            Placement::Gravity => Conventions {
                default_size: Some((Rules::FOUR_IN_A_ROW.width(), Rules::FOUR_IN_A_ROW.height())),
                has_column_moves: true,
                is_like_gomoku: false,
                setup_moves: setup_from_bottom,
            },
        }
    }
}

/// Returns the game as moves that alternate from X. Set-up stones come first, with passes inserted
/// wherever one side would otherwise move twice.
pub(crate) fn as_moves(game: &Game) -> Vec<Move> {
    let mut moves = (Conventions::of(game.rules().rule()).setup_moves)(game);
    moves.extend(game.moves());
    moves
}

/// Takes a stone from each side in turn, which needs the fewest passes.
fn setup_by_turns(game: &Game) -> Vec<Move> {
    let mut moves = Vec::new();
    let mut waiting = Side::BOTH.map(|side| {
        game.setup().iter().filter(move |stone| stone.1 == side).map(|stone| stone.0).peekable()
    });
    while waiting.iter_mut().any(|stones| stones.peek().is_some())
        || moves.len() % 2 != game.first().index()
    {
        moves.push(waiting[moves.len() % 2].next().map_or(Move::Pass, Move::Place));
    }
    moves
}

/// Takes the stones sorted by point, so that each column fills from the bottom.
fn setup_from_bottom(game: &Game) -> Vec<Move> {
    let mut moves = Vec::new();
    let turns = game.setup().iter().map(|&(point, side)| (Some(point), side));
    for (point, side) in turns.chain([(None, game.first())]) {
        moves.extend((moves.len() % 2 != side.index()).then_some(Move::Pass));
        moves.extend(point.map(Move::Place));
    }
    moves
}
