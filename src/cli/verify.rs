//! `inarow verify`: checks a proof.

use std::path::PathBuf;

use anyhow::anyhow;
use clap::ValueHint;
use serde_json::json;

use super::json::{GameJson, side_word, strings};
use super::output::{about, print, progress, unreadable};
use crate::engine::Side;
use crate::proof::check;
use crate::record;
use crate::ui::text::{self, Lang, say};

#[derive(clap::Args)]
pub struct Args {
    /// A proof that `solve --proof` wrote; - is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Args { file, json }: Args, lang: Lang) -> anyhow::Result<()> {
    let strategy = match record::load(&file).and_then(|bytes| record::strategy(&bytes)) {
        Ok(strategy) => strategy,
        Err(error) => {
            if json {
                print(json!({ "valid": false, "value": null, "moves": null, "positions": null }))?;
            }
            return Err(unreadable(&file, &error, lang));
        }
    };
    let bar = progress(None);
    let result = check(&strategy, &mut |positions: u64| {
        bar.set_message(say!(lang, "proof.checking", count = positions));
        true
    });
    bar.finish_and_clear();
    if json {
        let (game, mut report) = (&strategy.game, GameJson::of(&strategy.game));
        let stones = |side| strings(game.setup().iter().filter(|it| it.1 == side).map(|it| it.0));
        let [x, o] = Side::BOTH.map(stones);
        report.keys["setup"] = json!({ "x": x, "o": o, "first": side_word(game.first()) });
        report.keys["valid"] = json!(result.is_ok());
        report.keys["value"] = json!(result.is_ok().then_some(side_word(strategy.attacker)));
        report.keys["positions"] = json!(result.as_ref().ok());
        report.print()?;
    }
    match result {
        Ok(_) if json => Ok(()),
        Ok(positions) => print(text::proof::valid(lang, &strategy, positions)),
        Err(flaw) => Err(anyhow!(about(&file, &text::proof::flaw(lang, &flaw)))),
    }
}
