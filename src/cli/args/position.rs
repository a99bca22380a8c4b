//! The flags that describe a board, and a position on it from a file or a list of moves.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use clap::{Args, ValueHint};
use encoding_rs::Encoding;

use super::values::{encoding, one_of, size, within};
use crate::cli::output::{UsageError, about, unreadable, warn};
use crate::engine::opening::{OpeningRule, Start};
use crate::engine::{Placement, Point, Rule, Rules};
use crate::record::openings::Pairs;
use crate::record::{
    self, Contents, Format, Overrides, ReadError, Reading, Record, Request, columns, list,
};
use crate::ui::text::{self, Lang};

#[derive(Args)]
pub struct BoardArgs {
    /// The board's size, as N or COLUMNSxROWS, up to 26 a side [default: the smallest of 3, 15, 20
    /// and 26 that suits the other flags; at least 15 in renju, caro and omok; 7x6 under gravity]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub size: Option<(usize, usize)>,
    /// How many in a row win [default: 3, 4 or 5, depending on the size; 5 in renju, caro and
    /// omok; 4 under gravity]
    #[arg(long, value_name = "K", value_parser = within(Rules::MIN_WIN..=Rules::MAX_SIDE))]
    pub win: Option<usize>,
    /// Whether a longer line wins (freestyle) or not (exact), X has forbidden moves (renju), stones
    /// fall (gravity), a line blocked at both ends does not win (caro; in caro-long a longer one
    /// does), or neither side may make a double three (omok) [default: freestyle]
    #[arg(long, ignore_case = true, value_parser = one_of(Rule::ALL, Rule::name))]
    pub rule: Option<Rule>,
}

impl BoardArgs {
    pub fn overrides(&self) -> Overrides {
        Overrides { size: self.size, win: self.win, rule: self.rule, ..Overrides::default() }
    }

    /// Returns the board for an opening. Absent flags default to tournament play: 15x15, and renju
    /// for every opening but Swap2.
    pub fn rules_for(&self, start: Start, lang: Lang) -> Result<Rules, UsageError> {
        let is_renju =
            start != Start::Rule(OpeningRule::Swap2) && self.win.is_none_or(|it| it == 5);
        let size = self.size.or(match self.rule.unwrap_or_default().placement() {
            Placement::Free => Some((15, 15)),
            Placement::Gravity => None,
        });
        let rule = self.rule.or(is_renju.then_some(Rule::Renju));
        let rules = rules(Overrides { size, rule, ..self.overrides() }, [], lang)?;
        let unsuitable = || UsageError(text::opening::misfit(lang, start, rules));
        start.suits(rules).then_some(rules).ok_or_else(unsuitable)
    }
}

#[derive(Args)]
pub struct FileArgs {
    /// The file's encoding, such as gbk, big5, shift_jis, utf-16le or windows-1251; it overrides
    /// what the file declares [default: as declared, or a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// Where pairs of numbers such as 7,2 count from: the centre, or the top left as 0,0 or 1,1
    /// [default: offsets]
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = one_of(Pairs::ALL, Pairs::name))]
    pairs: Option<Pairs>,
}

impl FileArgs {
    /// Returns `board` with the options for decoding a file added.
    pub fn overrides(&self, board: Overrides, lang: Lang) -> Overrides {
        Overrides { encoding: self.encoding, pairs: self.pairs, country: lang.country(), ..board }
    }
}

#[derive(Args)]
pub struct PositionArgs {
    /// A game record: SGF, psq, RenLib, PlayOK, Yixin, renju.net's XML, a link, a diagram or a move
    /// list, optionally gzipped; - is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub board: BoardArgs,
    /// The moves so far, such as "h8 i9"; a1 is bottom left. Under gravity, columns are enough:
    /// 4453
    #[arg(long, value_name = "LIST", conflicts_with = "file")]
    pub moves: Option<String>,
    /// Which game of the file to read, counting from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "file", value_parser = within(1..=u32::MAX as usize))]
    pub game: Option<usize>,
    #[command(flatten)]
    text: FileArgs,
    /// The file's contents, cached because standard input can be read only once.
    #[arg(skip)]
    bytes: OnceCell<Result<Vec<u8>, ReadError>>,
}

impl PositionArgs {
    /// Returns whether any flag describes a board or a position.
    pub fn is_given(&self) -> bool {
        self.file.is_some() || self.moves.is_some() || self.overrides() != Overrides::default()
    }

    pub fn is_standard_input(&self) -> bool {
        self.file.as_deref() == Some(Path::new("-"))
    }

    pub fn overrides(&self) -> Overrides {
        self.board.overrides()
    }

    pub fn read(&self, lang: Lang) -> anyhow::Result<Record> {
        self.reading(lang).map(|reading| reading.record)
    }

    /// Reads the position, and prints any remarks on how it was read to standard error.
    pub fn reading(&self, lang: Lang) -> anyhow::Result<Reading> {
        let reading = self.read_with(self.overrides(), lang)?;
        for remark in &reading.remarks {
            let file = self.file.as_deref().unwrap_or(Path::new("-"));
            warn(&about(file, &text::record::remark(lang.plain(), remark)));
        }
        Ok(reading)
    }

    /// Reads the file, or else `--moves`, or else gives the empty board. `given` replaces `--size`,
    /// `--win` and `--rule`.
    pub fn read_with(&self, given: Overrides, lang: Lang) -> anyhow::Result<Reading> {
        if let Some(file) = &self.file {
            let reading =
                self.bytes(file).and_then(|it| record::read(it, self.for_file(given, lang)));
            return reading.map_err(|error| unreadable(file, &error, lang));
        }
        let about_moves = |error| format!("--moves: {}", text::record::error(lang, &error));
        let typed = self.moves.as_deref().unwrap_or_default();
        if record::footnote::is_in(typed) {
            return record::read(typed.as_bytes(), given).map_err(|it| anyhow!(about_moves(it)));
        }
        let moves = list::parse(&columns::as_points(typed, given)).map_err(|error| {
            UsageError(about_moves(columns::suggest_gravity(error, typed, given)))
        })?;
        let rules = rules(given, moves.iter().filter_map(|turn| turn.point()), lang)?;
        let game = list::replay(rules, &moves).map_err(|error| anyhow!(about_moves(error)))?;
        Ok(Reading::of(Record::new(game), Format::Moves))
    }

    /// Lists the first games of a file that has several. Returns `None` if `--game` picked one.
    pub fn others(&self, reading: &Reading, lang: Lang) -> Option<Contents> {
        let file = self.file.as_ref().filter(|_| reading.games > 1 && self.game.is_none())?;
        Some(Contents::of(self.bytes(file).ok()?, self.for_file(self.overrides(), lang)))
    }

    /// Returns the bytes of a file that has several games. Returns `None` if `--game` picked one.
    pub fn collection(&self, lang: Lang) -> Option<&[u8]> {
        let bytes = self.bytes(self.file.as_ref().filter(|_| self.game.is_none())?).ok()?;
        (record::count(bytes, self.for_file(self.overrides(), lang)) > 1).then_some(bytes)
    }

    /// Notes in `record` which file it came from. With `with_others`, an SGF written from the
    /// record also holds that file's other games, unless `--game` picked one.
    pub fn with_origin(&self, mut record: Record, with_others: bool, lang: Lang) -> Record {
        if let Some(file) = &self.file {
            let collection = with_others.then(|| self.collection(lang)).flatten();
            record.note_origin(file, self.for_file(self.overrides(), lang), collection);
        }
        record
    }

    /// Returns the [`Request`] for a command that writes a record. It holds the input file's path
    /// and bytes, if there is an input file.
    pub fn request(&self) -> Request<'_> {
        Request::Command(self.file.as_deref().and_then(|file| Some((file, self.bytes(file).ok()?))))
    }

    fn bytes(&self, file: &Path) -> Result<&[u8], ReadError> {
        self.bytes.get_or_init(|| record::load(file)).as_deref().map_err(Clone::clone)
    }

    /// Returns `given` with the flags for reading a file added.
    pub fn for_file(&self, given: Overrides, lang: Lang) -> Overrides {
        Overrides { game: self.game, ..self.text.overrides(given, lang) }
    }
}

/// Returns the rules that the flags describe, on a board large enough for `points`.
pub fn rules(
    given: Overrides,
    points: impl IntoIterator<Item = Point>,
    lang: Lang,
) -> Result<Rules, UsageError> {
    given.rules(points).map_err(|error| UsageError(text::record::rules_error(lang, error)))
}
