//! What went wrong with an outside engine.

use super::{Lang, game, record, say};
use crate::computer::Fault;

/// A sentence about the engine called `name`.
pub fn fault(lang: Lang, name: &str, fault: &Fault) -> String {
    let (key, detail) = match fault {
        Fault::NotStarted(why) => ("engine.not_started", record::system_error(lang, why)),
        Fault::Exited => ("engine.exited", String::new()),
        Fault::Silent(time) => ("engine.silent", format!("{:.1}", time.as_secs_f32())),
        Fault::OutOfTime => ("engine.out_of_time", String::new()),
        Fault::Flooded => ("engine.flooded", String::new()),
        Fault::Refused(reply) => ("engine.refused", reply.clone()),
        Fault::Garbled(reply) => ("engine.garbled", reply.clone()),
        Fault::OffBoard(place) => ("engine.off_board", place.clone()),
        Fault::Illegal(why) => ("engine.illegal", game::illegal(lang, *why)),
        Fault::Stopped => ("engine.stopped", String::new()),
    };
    say!(lang, key, name = name, detail = detail)
}
