//! Sentences for reading and writing game files: errors, warnings, and what a format leaves out.

use std::io::ErrorKind;

use super::PlacementText;
use super::{Lang, Naming, Wording, game, say};
use crate::engine::{IllegalMove, Rule, RulesError, SetupError};
use crate::record::{
    Ending, Loss, Output, ReadError, ReadErrorKind, Remark, SystemError, WriteError,
};

/// Says where and why reading failed, without the file's name.
pub fn error(lang: Lang, error: &ReadError) -> String {
    worded_error(lang.plain(), error)
}

/// Like [`error`], but names a side or a column as the full screen does.
pub fn worded_error(wording: Wording, error: &ReadError) -> String {
    let mut cause = cause(wording, &error.kind);
    if error.doubts_encoding {
        cause = say!(wording, "record.cause.doubtful", cause = cause);
    }
    match (error.line, error.turn) {
        (Some(line), Some(turn)) => {
            say!(wording, "record.at.line_and_move", line = line, turn = turn, cause = cause)
        }
        (Some(line), None) => say!(wording, "record.at.line", line = line, cause = cause),
        (None, Some(turn)) => say!(wording, "record.at.move", turn = turn, cause = cause),
        (None, None) => match error.byte {
            Some(byte) => say!(wording, "record.at.byte", byte = byte, cause = cause),
            None => cause,
        },
    }
}

fn cause(wording: Wording, flaw: &ReadErrorKind) -> String {
    match flaw {
        ReadErrorKind::Io(why) => system_error(wording.lang, why),
        ReadErrorKind::TooLarge => say!(wording, "record.cause.too_large"),
        ReadErrorKind::TooDeep => say!(wording, "record.cause.too_deep"),
        ReadErrorKind::NoGame => say!(wording, "record.cause.no_game"),
        ReadErrorKind::Unclosed => say!(wording, "record.cause.unclosed"),
        ReadErrorKind::Unexpected(text) => say!(wording, "record.cause.unexpected", text = text),
        ReadErrorKind::NotAMove(text) => say!(wording, "record.cause.not_a_move", text = text),
        ReadErrorKind::OffBoard(text) => say!(wording, "record.cause.off_board", text = text),
        ReadErrorKind::NotASize(text) => say!(wording, "record.cause.not_a_size", text = text),
        ReadErrorKind::BadValue(name, text) => {
            say!(wording, "record.cause.bad_value", name = name, text = text)
        }
        ReadErrorKind::Contradiction(name) => {
            say!(wording, "record.cause.contradiction", name = name)
        }
        ReadErrorKind::UnknownRule(text) => {
            let [others @ .., last] = Rule::ALL.map(Rule::name);
            let rules = others.join(wording.lang.get("help.separator"));
            say!(wording, "record.cause.unknown_rule", text = text, rules = rules, last = last)
        }
        ReadErrorKind::OutOfTurn(side) => {
            say!(wording, "record.cause.out_of_turn", side = side)
        }
        ReadErrorKind::LateSetup => say!(wording, "record.cause.late_setup"),
        ReadErrorKind::NotTheBoard => say!(wording, "record.cause.not_the_board"),
        ReadErrorKind::CutOff => say!(wording, "record.cause.cut_off"),
        ReadErrorKind::PastTheEnd => say!(wording, "record.cause.past_the_end"),
        ReadErrorKind::UnevenRow(count, usual) => {
            say!(wording, "record.cause.uneven_row", points = count, usual = usual)
        }
        ReadErrorKind::MissingRow => say!(wording, "record.cause.missing_row"),
        ReadErrorKind::PartOfBoard => say!(wording, "record.cause.part_of_board"),
        ReadErrorKind::TurnOutOfPlace(turn) => {
            say!(wording, "record.cause.turn_out_of_place", turn = turn)
        }
        ReadErrorKind::NoSuchGame(game, last) => {
            say!(wording, "record.cause.no_such_game", game = game, last = last)
        }
        ReadErrorKind::PastTheCount(moves) => {
            say!(wording, "record.cause.past_the_count", moves = moves)
        }
        ReadErrorKind::Go => say!(wording, "record.cause.go"),
        ReadErrorKind::ColumnZero => say!(wording, "record.cause.column_zero"),
        ReadErrorKind::Columns(text) => say!(wording, "record.cause.columns", text = text),
        ReadErrorKind::AmbiguousPairs => say!(wording, "record.cause.ambiguous_pairs"),
        ReadErrorKind::BadLink => say!(wording, "record.cause.bad_link"),
        ReadErrorKind::LinkWithoutMoves => say!(wording, "record.cause.link_without_moves"),
        ReadErrorKind::Picture => say!(wording, "record.cause.picture"),
        ReadErrorKind::NotAProof => say!(wording, "record.cause.not_a_proof"),
        ReadErrorKind::ProofVersion => say!(wording, "record.cause.proof_version"),
        ReadErrorKind::BadProofLine => say!(wording, "record.cause.bad_proof_line"),
        ReadErrorKind::BadGzip => say!(wording, "record.cause.bad_gzip"),
        ReadErrorKind::TooLargeUnpacked => say!(wording, "record.cause.too_large_unpacked"),
        ReadErrorKind::Rules(error) => rules_error(wording.lang, *error),
        // These two errors arise only under gravity, whatever board is on view.
        ReadErrorKind::Illegal(why @ (IllegalMove::ColumnFull(_) | IllegalMove::Floating(_)))
            if wording.naming != Naming::Plain =>
        {
            game::illegal(Wording::new(wording.lang, Naming::Discs), *why)
        }
        ReadErrorKind::Illegal(why) => game::illegal(wording, *why),
        ReadErrorKind::Setup(SetupError::OffBoard(point)) => {
            say!(wording, "record.cause.off_board", text = point)
        }
        ReadErrorKind::Setup(SetupError::Repeated(point)) => {
            say!(wording, "record.cause.contradiction", name = point)
        }
        ReadErrorKind::Setup(SetupError::Floating(point)) => {
            super::game::illegal(wording, IllegalMove::Floating(*point))
        }
        ReadErrorKind::Setup(SetupError::BothWon) => say!(wording, "record.cause.both_won"),
    }
}

/// Describes an I/O error: translated for the common kinds, and in the system's words otherwise.
pub fn system_error(lang: Lang, error: &SystemError) -> String {
    match error.kind {
        ErrorKind::NotFound => say!(lang, "record.system.not_found"),
        ErrorKind::PermissionDenied => say!(lang, "record.system.denied"),
        ErrorKind::IsADirectory => say!(lang, "record.system.is_folder"),
        ErrorKind::NotADirectory => say!(lang, "record.system.not_folder"),
        ErrorKind::StorageFull => say!(lang, "record.system.full"),
        ErrorKind::ReadOnlyFilesystem => say!(lang, "record.system.read_only"),
        ErrorKind::FileTooLarge => say!(lang, "record.system.too_large"),
        _ => error.message.clone(),
    }
}

pub fn rules_error(lang: Lang, error: RulesError) -> String {
    match error {
        RulesError::Size { width, height } => {
            say!(lang, "record.rules.size", width = width, height = height)
        }
        RulesError::Win { win, longest } => {
            say!(lang, "record.rules.win", win = win, longest = longest)
        }
        RulesError::RenjuNeedsFive => say!(lang, "record.rules.renju"),
        RulesError::OmokNeedsFive => say!(lang, "record.rules.omok"),
    }
}

/// Says what the reader had to assume, repair or skip.
pub fn remark(wording: Wording, remark: &Remark) -> String {
    match remark {
        Remark::FirstOf(games) => say!(wording, "record.remark.first_of", games = games),
        Remark::Inferred(rules) => {
            say!(wording, "record.remark.inferred", win = rules.win(), rule = rules.rule())
        }
        Remark::Skipped(text) => say!(wording, "record.remark.skipped", text = text),
        Remark::Guessed(encoding) => say!(wording, "record.remark.guessed", encoding = encoding),
        Remark::Mended(text) => say!(wording, "record.remark.mended", text = text),
        Remark::Proof(side) => say!(wording, "record.remark.proof", side = *side),
        Remark::PartOfProof => say!(wording, "record.remark.part_of_proof"),
        Remark::Unclosed => say!(wording, "record.remark.unclosed"),
        Remark::StrayMove(text) => say!(wording, "record.remark.stray_move", text = text),
        Remark::NotOneGame(why) => {
            say!(wording, "record.remark.not_one_game", why = worded_error(wording, why))
        }
        Remark::Unplayable(count) => say!(wording, "record.remark.unplayable", count = count),
        Remark::NoResult(line) => say!(wording, "record.remark.no_result", line = line),
        Remark::Undecodable(name) => say!(wording, "record.remark.undecodable", encoding = name),
        Remark::RowsFromTop => say!(wording, "record.remark.rows_from_top"),
        Remark::TakenPoint(turn) => say!(wording, "record.remark.taken_point", turn = turn),
        Remark::ForbiddenBlock(side) => {
            say!(wording, "record.remark.forbidden_block", side = *side, foe = side.opponent())
        }
        Remark::NoWinner => say!(wording, "record.remark.no_winner"),
        Remark::UnknownResult(text) => say!(wording, "record.remark.unknown_result", text = text),
        Remark::Ignored(text) => say!(wording, "record.remark.ignored", text = text),
        Remark::Joined(lines) => say!(wording, "record.remark.joined", lines = lines),
        Remark::TakenForOffsets => say!(wording, "record.remark.taken_for_offsets"),
        Remark::Black(letter) => say!(wording, "record.remark.black", letter = letter),
    }
}

/// Names a part of a game that a format cannot hold.
pub fn loss(lang: Lang, loss: Loss) -> String {
    match loss {
        Loss::Size(width, height) => say!(lang, "record.loss.size", width = width, height = height),
        Loss::Win(win) => say!(lang, "record.loss.win", win = win),
        Loss::Rule(rule) => say!(lang, PlacementText::of(rule).rule_not_in_format, rule = rule),
        Loss::Setup => say!(lang, "record.loss.setup"),
        Loss::UnevenSetup(_) => say!(lang, "record.loss.uneven_setup"),
        Loss::Pass(_) => say!(lang, "record.loss.pass"),
        Loss::Moves => say!(lang, "record.loss.moves"),
        Loss::Nesting => say!(lang, "record.cause.too_deep"),
        Loss::Names => say!(lang, "record.loss.names"),
        Loss::Date => say!(lang, "record.loss.date"),
        Loss::Ending => say!(lang, "record.loss.ending"),
        Loss::Opening => say!(lang, "record.loss.opening"),
        Loss::Clock => say!(lang, "record.loss.clock"),
        Loss::Variations => say!(lang, "record.loss.variations"),
        Loss::Comments => say!(lang, "record.loss.comments"),
        Loss::Properties => say!(lang, "record.loss.properties"),
    }
}

/// Says why writing failed, without the file's name.
pub fn write_error(lang: Lang, why: &WriteError) -> String {
    match why {
        WriteError::Io(why) => system_error(lang, &why.into()),
        WriteError::Exists => say!(lang, "command.exists"),
        WriteError::Extension(name) => say!(lang, "record.refusal.extension", extension = name),
        WriteError::Changed(lost) => loss(lang, *lost),
        WriteError::TooLarge => say!(lang, "record.refusal.too_large"),
        WriteError::Unchecked => say!(lang, "record.refusal.unchecked"),
        WriteError::OtherFormat => say!(lang, "record.refusal.other_format"),
        WriteError::Library => say!(lang, "record.refusal.library"),
        WriteError::Collection(games) => say!(lang, "record.refusal.collection", games = games),
        WriteError::DamagedGame(game, why) => {
            say!(lang, "record.refusal.damaged_game", game = game, why = error(lang, why))
        }
        WriteError::Unreadable(why) | WriteError::BadSource(why) => error(lang, why),
    }
}

/// Returns a line for each thing that was left out of a written file.
pub fn omissions(lang: Lang, output: &Output) -> Vec<String> {
    let losses = output.losses.iter().map(|&it| loss(lang, it));
    let left_out = |(game, why): &(usize, ReadError)| {
        say!(lang, "record.loss.game", game = game, why = error(lang, why))
    };
    let unlisted =
        output.findings.unlisted().map(|count| say!(lang, "study.import.more", count = count));
    let labels = (output.lost_labels > 0)
        .then(|| say!(lang, "record.loss.labels", count = output.lost_labels));
    losses
        .chain(labels)
        .chain(output.findings.errors.iter().map(left_out))
        .chain(unlisted)
        .collect()
}

/// Describes a result that the board does not show, such as a resignation.
pub fn ending(lang: Lang, ending: Ending) -> String {
    match ending {
        Ending::Resignation(winner) => {
            say!(lang.plain(), "record.ending.resigned", side = winner.opponent())
        }
        Ending::Time(winner) => say!(lang.plain(), "record.ending.time", side = winner.opponent()),
        Ending::Forfeit(winner) => {
            say!(lang.plain(), "record.ending.forfeit", side = winner.opponent())
        }
        Ending::Win(winner) => say!(lang.plain(), "record.ending.win", side = winner),
        Ending::Draw => say!(lang, "record.ending.draw"),
    }
}
