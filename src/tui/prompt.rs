//! A line of typed text, in place of the line of keys, and what becomes of it.

use std::path::{Path, PathBuf};

use ratatui::layout::{Position, Rect};
use ratatui::text::Span;

use super::canvas::Canvas;
use super::columns::width;
use super::{Context, Tone};
use crate::record::{Record, printable};
use crate::text::{self, say};

const LONGEST: usize = 4096;

pub enum Purpose {
    Point,
    /// A file's name or a move list.
    Open,
    Export(Box<Record>),
    Engine,
}

pub struct Prompt {
    pub purpose: Purpose,
    pub text: String,
    /// The text is a suggestion, which the first typed character replaces.
    suggested: bool,
    /// The person has been told that this file exists.
    warned_of: Option<PathBuf>,
}

impl Prompt {
    pub fn new(purpose: Purpose) -> Prompt {
        Prompt { purpose, text: String::new(), suggested: false, warned_of: None }
    }

    pub fn export(record: Record, name: &str) -> Prompt {
        Prompt { text: name.into(), suggested: true, ..Prompt::new(Purpose::Export(record.into())) }
    }

    pub fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.suggested) {
            self.text.clear();
        }
        let room = LONGEST.saturating_sub(self.text.len());
        self.text.extend(printable(text).chars().take(room));
    }

    pub fn erase(&mut self) {
        self.suggested = false;
        self.text.pop();
    }

    /// Returns where the terminal's cursor belongs.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Position {
        let label = canvas.lang.get(match self.purpose {
            Purpose::Point => "screen.prompt.point",
            Purpose::Open => "screen.prompt.open",
            Purpose::Export(_) => "screen.prompt.export",
            Purpose::Engine => "screen.prompt.engine",
        });
        // The end of a long text is the part being typed.
        let room = area.width.saturating_sub(width(label) + 1);
        let tails = self.text.char_indices().rev().map(|(at, _)| &self.text[at..]);
        let shown = tails.take_while(|tail| width(tail) <= room).last().unwrap_or_default();
        let style = if self.suggested { canvas.palette.selected() } else { Default::default() };
        let spans = vec![
            Span::styled(label, canvas.palette.accent()),
            Span::styled(shown.to_owned(), style),
        ];
        canvas.line(area, 0, spans);
        Position::new((area.x + width(label) + width(shown)).min(area.right()), area.y)
    }

    /// Writes the record to the typed file. The prompt stays open unless that is done.
    pub fn write(mut self, context: &mut Context) {
        let Purpose::Export(record) = &self.purpose else { return };
        let lang = context.lang();
        let mut path = typed_path(&self.text);
        if path.extension().is_none() {
            path.set_extension("sgf");
        }
        let name = text::notice::path(&std::path::absolute(&path).unwrap_or(path.clone()));
        let replace = self.warned_of.as_ref() == Some(&path);
        if path.is_file() && !replace {
            context.tell(Tone::Problem, say!(lang, "screen.export.exists", path = name));
            self.warned_of = Some(path);
        } else {
            match crate::record::write_file(&path, record, replace) {
                Ok(losses) => {
                    context.tell(Tone::Info, say!(lang, "screen.export.done", path = name));
                    for loss in losses {
                        context.tell(Tone::Problem, text::record::loss(lang, loss));
                    }
                    return;
                }
                Err(why) => {
                    let cause = text::record::system_error(lang, &(&why).into());
                    let message = say!(lang, "screen.load.failed", source = name, cause = cause);
                    context.tell(Tone::Problem, message);
                }
            }
        }
        context.prompt = Some(self);
    }
}

/// A path as a shell would read it, as far as `~` goes.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim());
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
