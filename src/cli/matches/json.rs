//! The JSON object of `inarow match`.

use std::time::Duration;

use serde_json::{Value, json};

use crate::app::arena::{Entrant, Match, Standing, Standings};
use crate::cli::json::rounded;

pub fn report(setup: &Match, standings: &Standings, is_finished: bool) -> Value {
    let milliseconds = |time: Duration| rounded(time.as_secs_f64() * 1000.0, 1);
    let player = |(index, entrant): (usize, &Entrant)| {
        let Standing { usage, forfeits, .. } = standings.of(index);
        json!({
            "name": entrant.name,
            "moves": usage.moves,
            "mean_ms": milliseconds(usage.mean()),
            "longest_ms": milliseconds(usage.longest),
            "forfeits": forfeits,
        })
    };
    let sprt = setup.sprt.map(|sprt| {
        let tally = standings.first_tally();
        let accepted = sprt.verdict(tally).map(|high| if high { "high" } else { "low" });
        json!({ "llr": rounded(sprt.ratio(tally), 2), "accepted": accepted })
    });
    let lead = standings.lead();
    let keys = json!({
        "games": standings.games(),
        "finished": is_finished,
        "opener_score": setup.opening_rule.map(|_| rounded(standings.openers_score(), 4)),
        "elo": lead.map(|(elo, _)| rounded(elo, 1)),
        "elo_error": lead.map(|(_, error)| rounded(error, 1)),
        "players": Vec::from_iter(setup.entrants.iter().enumerate().map(player)),
        "table": table(setup, standings),
        "sprt": sprt,
        "seed": setup.seed,
    });
    with_results(keys, standings.of(0))
}

/// Returns the cross table's row for each entrant, in the order of the command line.
fn table(setup: &Match, standings: &Standings) -> Vec<Value> {
    let mut ranked = Vec::from_iter((1..).zip(standings.ranking()));
    ranked.sort_by_key(|&(_, (entrant, _))| entrant);
    let totals = |entrant: usize, it: Standing| {
        let name = &setup.entrants[entrant].name;
        with_results(json!({ "name": name, "games": it.games(), "points": it.points() }), it)
    };
    let rows = ranked.into_iter().map(|(rank, (entrant, rating))| {
        let results = (0..setup.entrants.len()).map(|it| (it, standings.against(entrant, it)));
        let met = results.filter(|(_, result)| result.games() > 0);
        let mut row = totals(entrant, standings.of(entrant));
        row["rank"] = json!(rank);
        row["elo"] = json!(rating.map(|it| rounded(it.elo, 1)));
        row["elo_error"] = json!(rating.map(|it| rounded(it.error, 1)));
        row["against"] = met.map(|(opponent, result)| totals(opponent, result)).collect();
        row
    });
    rows.collect()
}

/// Adds the wins, losses, draws and score of `standing` to an object.
fn with_results(mut object: Value, standing: Standing) -> Value {
    object["wins"] = standing.wins.into();
    object["losses"] = standing.losses.into();
    object["draws"] = standing.draws.into();
    object["score"] = rounded(standing.score(), 4).into();
    object
}
