//! The list of commands, with the help and an example for each.

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::args::PlayArgs;
use super::{
    bench, best, convert, engine, import, insights, learn, matches, message, network, puzzle,
    review, show, solve, study, verify,
};
use crate::net::by_message;
use crate::record::printable;

/// k in a row for the terminal: tic-tac-toe, four in a row, gomoku, renju, caro and omok
///
/// With no command, it opens the game. Arrows move, Enter places a mark, Tab goes to the menu,
/// ? shows the help and q quits.
#[derive(Parser)]
#[command(name = "inarow", version)]
#[command(override_usage = "inarow [OPTIONS] [FILE]\n       inarow <COMMAND>")]
#[command(after_help = "Examples:
  inarow                            Play, or resume the unfinished game
  inarow --size 15 --second hard    Play gomoku against the hard level
  inarow game.sgf                   Step through a record, or play on from it")]
pub struct Cli {
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(subcommand)]
    pub command: Option<Command>,
}

impl Cli {
    /// Parses the process's arguments, or exits with a usage error. Unlike clap's `parse`, it
    /// suggests the command for a mistyped one, and allows only global flags before a command.
    pub fn from_arguments() -> Cli {
        let mut definition = Cli::command();
        let first = std::env::args_os().nth(1).and_then(|word| word.into_string().ok());
        if let Some(word) = first.filter(|word| !Path::new(word).exists())
            && let Some(command) = mistyped_command(&word, &definition)
        {
            let message = format!("'{word}' is no file and no command; did you mean '{command}'?");
            definition.error(ErrorKind::InvalidSubcommand, message).exit();
        }
        let matches = matches_or_exit(&mut definition);
        let is_misplaced = |flag: &&Arg| {
            !flag.is_global_set()
                && matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        if let Some(command) = matches.subcommand_name()
            && let Some(flag) = definition.get_arguments().find(is_misplaced)
        {
            let message = format!(
                "'{flag}' cannot stand before the command '{command}'; its flags follow it"
            );
            definition.clone().error(ErrorKind::ArgumentConflict, message).exit();
        }
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

/// Works like clap's `get_matches`, but never echoes a control character in an error message.
pub fn matches_or_exit(definition: &mut clap::Command) -> ArgMatches {
    let words = || std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    definition.try_get_matches_from_mut(std::env::args_os()).unwrap_or_else(|error| {
        if words().all(|word| printable(&word) == word) {
            error.exit();
        }
        let harmless = definition.try_get_matches_from_mut(words().map(|word| printable(&word)));
        let control =
            || definition.error(ErrorKind::InvalidValue, "an argument has a control character");
        harmless.err().unwrap_or_else(control).exit()
    })
}

/// Returns the command that `word` misspells by one edit, or by two if the word is long. The token
/// of a game by message lacks its command instead.
fn mistyped_command(word: &str, definition: &clap::Command) -> Option<String> {
    if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) && by_message::appears_in(word) {
        return Some(format!("inarow message {word}"));
    }
    let names = definition.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    let edits = |name| strsim::damerau_levenshtein(&word.to_ascii_lowercase(), name);
    let name = names.min_by_key(|name| edits(name))?;
    let is_near = edits(name) <= if word.len() > 5 { 2 } else { 1 };
    let is_bare = word.bytes().all(|byte| byte.is_ascii_alphabetic());
    (is_bare && is_near && word != name).then(|| name.to_owned())
}

#[derive(Subcommand)]
pub enum Command {
    /// Wait for a friend on another computer, and show the line to send them
    #[command(after_help = "Examples:
  inarow host --size 15 --clock 5+3 --name Ada    Invite a friend on your network
  inarow host --anywhere                          Invite a friend in another home")]
    Host(network::HostArgs),
    /// Join the game that a friend is hosting
    #[command(after_help = "Example:\n  inarow join 192.168.1.20:15155 482-773-519 --name Bo")]
    Join(network::JoinArgs),
    /// Play a friend anywhere, by sending each move as a line in any chat
    #[command(after_help = "Examples:
  inarow message --size 15 --name Ada    Start a game, and get the line to send
  inarow message TOKEN --name Bo         Go on with the line that your friend sent")]
    Message(message::Args),
    /// Print a position and its result
    #[command(after_help = "Example:\n  inarow show --size 15 --moves h8i9h9")]
    Show(show::Args),
    /// Write a game as SGF, psq, a move list or a picture
    #[command(after_help = "Example:\n  inarow convert --moves h8i9h9 --output game.sgf")]
    Convert(convert::Args),
    /// Print the move that a level plays, or several of the best moves
    #[command(after_help = "Examples:
  inarow best --moves h8i9h9 --time 500
  inarow best --moves h8i9h9 --lines 5 --exclude h10")]
    Best(best::Args),
    /// Prove who wins with perfect play
    #[command(after_help = "Examples:
  inarow solve --size 5x5 --win 4
  inarow solve --size 4 --win 3 --proof win.proof")]
    Solve(solve::Args),
    /// Check a proof that a position is won
    #[command(after_help = "Example:\n  inarow verify win.proof")]
    Verify(verify::Args),
    /// Say why a game was lost, in lessons that suit its player
    #[command(after_help = "Example:\n  inarow review game.sgf --output review.sgf")]
    Review(review::Args),
    /// Try variations, write comments, set up positions, and consult the engine and your games
    #[command(after_help = "Example:\n  inarow study openings.lib")]
    Study(study::Args),
    /// Import every game of the files into Games, skipping duplicates
    #[command(after_help = "Example:\n  inarow import playok.txt renjunet.xml")]
    Import(import::Args),
    /// Solve puzzles, list them, or write them as a worksheet to print
    #[command(after_help = "Examples:
  inarow puzzle --theme defend --difficulty easy
  inarow puzzle --size 15 --count 12 --output sheet.html")]
    Puzzle(puzzle::Args),
    /// Take the course in tic-tac-toe, four in a row, gomoku, renju, caro and omok
    #[command(after_help = "Examples:\n  inarow learn\n  inarow learn chains-of-fours")]
    Learn(learn::Args),
    /// Show your ratings and your commonest slips, or a table of pupils' games
    #[command(
        after_help = "Examples:\n  inarow insights\n  inarow insights class-folder --name ada"
    )]
    Insights(insights::Args),
    /// Find more puzzles in games between the levels, and print all puzzles as a table
    #[cfg(feature = "train")]
    #[command(after_help = "Example:\n  inarow mine --seed 1")]
    Mine(super::mine::Args),
    /// Learn the evaluation and tune the search by self-play
    #[cfg(feature = "train")]
    #[command(
        after_help = "Example:\n  inarow train games nodes=2000 --games 1000 --output games.txt"
    )]
    Train(super::train::Args),
    /// Play a match or a tournament between levels or outside engines
    #[command(after_help = "Examples:\n  inarow match hard medium --size 15 --games 20\n  \
                            inarow match new=engine:./brain hard expert --size 15 --records out")]
    Match(Box<matches::Args>),
    /// Speak the Gomocup protocol on standard input and output
    #[command(after_help = "Example:\n  printf 'START 15\\nTURN 7,7\\n' | inarow engine")]
    Engine(engine::Args),
    /// Measure the speed of the search and of the solver
    #[command(after_help = "Example:\n  inarow bench search")]
    Bench(bench::Args),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  source <(inarow completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  inarow man --output ~/.local/share/man/man1")]
    Man {
        /// Write a page for each command into this folder instead of printing
        #[arg(short, long, value_name = "DIR")]
        output: Option<PathBuf>,
    },
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_an_example_that_parses() {
        let cli = Cli::command();
        cli.clone().debug_assert();
        for command in cli.get_subcommands().chain([&cli]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.starts_with("Example"), "{command} has no example");
            for line in help.lines().skip(1) {
                let example = line[line.find("inarow").unwrap()..].split("  ").next().unwrap();
                let words = example.trim_end_matches(')').split(' ');
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}
