//! `inarow learn`: opens the course, or lists its chapters.

use serde_json::json;

use super::args::LookArgs;
use super::front::practise;
use super::output::{print, warn};
use crate::ai::Limits;
use crate::app::{Course, SearchOptions};
use crate::coach::Chapter;
use crate::store::Store;
use crate::ui::text::{self, Lang};
use crate::ui::tui::FirstScreen;

#[derive(clap::Args)]
pub struct Args {
    /// The chapter to open, by its name or its number [default: where you left off]
    #[arg(value_parser = chapter, conflicts_with_all = ["list", "json"])]
    chapter: Option<Chapter>,
    /// List the chapters and your progress instead of opening the course
    #[arg(long)]
    list: bool,
    /// List the chapters as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    look: LookArgs,
}

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    if !args.list && !args.json {
        let options = SearchOptions { limits: Limits::default(), time: None, seed: rand::random() };
        return practise(args.look, options, FirstScreen::Course(args.chapter));
    }
    let (course, error) = Course::resume(&Store::locate(), None);
    error.inspect(|error| warn(&text::notice::store_error(lang, error)));
    let entry = |&chapter: &Chapter| {
        let ((finished, drills), title) =
            (course.progress(chapter), text::course::title(lang, chapter));
        json!({ "name": chapter.name(), "title": title, "drills": drills, "finished": finished })
    };
    match args.json {
        true => print(json!({ "chapters": Vec::from_iter(Chapter::ALL.iter().map(entry)) })),
        false => print(text::course::chapters(lang, &course)),
    }
}

fn chapter(word: &str) -> Result<Chapter, String> {
    Chapter::from_word(word).ok_or_else(|| {
        let names = Vec::from_iter(Chapter::ALL.iter().map(|it| it.name())).join(", ");
        format!(
            "a chapter is 1 to {}, or one of {names}; --list shows the game of each",
            Chapter::ALL.len()
        )
    })
}
