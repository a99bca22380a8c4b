//! `inarow mine`: generates `assets/puzzles/puzzles.tsv`.

use super::output::{interruption, print, progress};
use crate::coach::puzzle::mining::{QUOTAS, mine, table};
use crate::coach::{Theme, puzzles};
use crate::engine::Rule;

#[derive(clap::Args)]
pub struct Args {
    /// Start from no puzzles, instead of adding to the built-in ones
    #[arg(long)]
    afresh: bool,
    /// Look only for puzzles under these rules, to split the work
    #[arg(long, value_name = "RULE", value_parser = super::args::one_of(Rule::ALL, Rule::name))]
    rule: Vec<Rule>,
    /// Look only for puzzles of these themes
    #[arg(long, value_name = "THEME", value_parser = super::args::one_of(Theme::BUILT_IN, Theme::name))]
    theme: Vec<Theme>,
    /// The same build and seed give the same puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let bar = progress(Some(QUOTAS.iter().flat_map(|quota| quota.1).sum()));
    let is_asked = |rule| args.rule.is_empty() || args.rule.contains(&rule);
    let mut quotas = Vec::from_iter(QUOTAS.iter().copied().filter(|quota| is_asked(quota.0.3)));
    for (index, theme) in Theme::BUILT_IN.iter().enumerate() {
        let is_left_out = !args.theme.is_empty() && !args.theme.contains(theme);
        quotas.iter_mut().filter(|_| is_left_out).for_each(|quota| quota.1[index] = 0);
    }
    let known = if args.afresh { &[] } else { puzzles() };
    let puzzles = mine(known, &quotas, args.seed, &interruption()?, &mut |found| {
        bar.set_position(found as u64);
    });
    bar.finish_and_clear();
    print(table(&puzzles))
}
