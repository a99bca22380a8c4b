//! Parses the commands that only Yixin-Board sends.

/// A command that only Yixin-Board sends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum YixinCommand {
    /// Starts a game with this width and height.
    Start([i64; 2]),
    /// Sets the board as `BOARD` does, without asking for a move.
    Board(Vec<[i64; 3]>),
    /// A command that is followed by a list of points.
    Listed(ListUse, Vec<[i64; 2]>),
    ShowForbidden,
    ShowLimits,
    ClearHash,
    /// Searches for the best moves. The field is how many.
    Best(usize),
    /// Finds moves that leave the position even. The field is how many.
    Balance(usize),
    /// Clears the set of points to avoid.
    AvoidNone,
    /// Plays a step of Swap2. The field is the number of stones placed before that step.
    Swap2(usize),
    /// Plays the first step of Soosyrv, the only step without a list of points.
    OpenSoosyrv,
    /// Resets a feature that this engine lacks, and so does nothing.
    Ignored,
    /// A known command, with this name, that this engine does not support.
    Unsupported(String),
}

/// The meaning of a list of points that follows a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListUse {
    /// The engine must not play the points.
    Avoid,
    /// The engine may play the points again.
    Allow,
    /// The stones for a step of Soosyrv. The fields are the step's number, and the number of fifth
    /// moves or 0 if the command does not give it.
    Soosyrv(u8, usize),
    /// Asks for database entries on the position. This engine has no database, and ignores it.
    ShowDatabase,
    Unsupported(String),
}

/// What follows the first line of a command.
pub enum Syntax {
    /// Nothing follows.
    Alone(YixinCommand),
    /// A list of stones follows.
    Board,
    /// A list of points follows.
    Listed(ListUse),
    /// A line with a file's name follows.
    WithFile(YixinCommand),
    /// The first line is invalid, because it lacks the argument that the string describes.
    Malformed(&'static str),
}

/// Parses the two numbers of a `START`. Only the original Yixin-Board sends two.
pub fn sides(rest: &str) -> Option<[i64; 2]> {
    rest.split_whitespace().map(|it| it.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Parses the first line of a command. Returns `None` if it is not one of Yixin-Board's.
pub fn syntax(keyword: &str, rest: &str) -> Option<Syntax> {
    let (name, count) = (keyword.to_ascii_lowercase(), rest.parse().ok().filter(|&it| it > 0));
    let counted =
        |syntax: fn(usize) -> Syntax| count.map_or(Syntax::Malformed("a number above 0"), syntax);
    Some(match name.strip_prefix("yx")? {
        "board" => Syntax::Board,
        "showforbid" => Syntax::Alone(YixinCommand::ShowForbidden),
        "showinfo" => Syntax::Alone(YixinCommand::ShowLimits),
        "hashclear" => Syntax::Alone(YixinCommand::ClearHash),
        "nbest" => counted(|count| Syntax::Alone(YixinCommand::Best(count))),
        "searchdefend" => Syntax::Alone(YixinCommand::Best(usize::MAX)),
        "balanceone" | "balancetwo" if !matches!(rest, "" | "0") => {
            Syntax::Malformed("a bias of 0")
        }
        "balanceone" => Syntax::Alone(YixinCommand::Balance(1)),
        "balancetwo" => Syntax::Alone(YixinCommand::Balance(2)),
        "block" => Syntax::Listed(ListUse::Avoid),
        "blockundo" => Syntax::Listed(ListUse::Allow),
        "blockreset" => Syntax::Alone(YixinCommand::AvoidNone),
        "blockpathreset" => Syntax::Alone(YixinCommand::Ignored),
        "swap2step1" => Syntax::Alone(YixinCommand::Swap2(0)),
        "swap2step2" => Syntax::Alone(YixinCommand::Swap2(3)),
        "swap2step3" => Syntax::Alone(YixinCommand::Swap2(5)),
        "soosorvstep1" => Syntax::Alone(YixinCommand::OpenSoosyrv),
        step if let Some(step @ 2..=6) =
            step.strip_prefix("soosorvstep").and_then(|it| it.parse().ok()) =>
        {
            Syntax::Listed(ListUse::Soosyrv(step, count.unwrap_or(0)))
        }
        "querydatabaseall" | "querydatabaseallt" => Syntax::Listed(ListUse::ShowDatabase),
        "blockpath"
        | "blockpathundo"
        | "querydatabaseone"
        | "querydatabasetext"
        | "edittextdatabase"
        | "deletedatabaseone"
        | "deletedatabaseall"
        | "setbestmovedatabase"
        | "clearbestmovedatabase"
        | "editlabeldatabase"
        | "edittvddatabase" => Syntax::Listed(ListUse::Unsupported(name)),
        "setdatabase" | "hashdump" | "hashload" | "dbtopos" | "dbtotxt" | "dbtotxtall"
        | "txttodb" | "libtodb" | "dbmerge" | "dbsplit" => {
            Syntax::WithFile(YixinCommand::Unsupported(name))
        }
        _ => return None,
    })
}
