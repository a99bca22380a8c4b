//! `inarow` with no command: the game.

use super::args::PlayArgs;

pub(super) fn run(args: PlayArgs) -> anyhow::Result<()> {
    args.position.read(args.look.language())?;
    anyhow::bail!("the game's screen is not built yet")
}
