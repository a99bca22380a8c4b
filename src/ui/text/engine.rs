//! Sentences for the failures of an external engine.

use super::{Lang, game, record, say};
use crate::app::computer::{Failure, Fault};

/// Says how the engine called `name` failed, with the request and its last output if they are
/// known.
pub fn failure(lang: Lang, name: &str, failure: &Failure) -> String {
    let Failure { fault, request, last_words, .. } = failure;
    let (key, detail) = match fault {
        Fault::NotStarted(why) => ("engine.not_started", record::system_error(lang, why)),
        Fault::NoGravity => ("engine.no_gravity", String::new()),
        Fault::CannotOpen => ("engine.cannot_open", String::new()),
        Fault::Exited => ("engine.exited", String::new()),
        Fault::Silent(time) => ("engine.silent", format!("{:.1}", time.as_secs_f32())),
        Fault::OutOfTime => ("engine.out_of_time", String::new()),
        Fault::Flooded => ("engine.flooded", String::new()),
        Fault::Refused(reply) => ("engine.refused", reply.clone()),
        Fault::Garbled(reply) => ("engine.garbled", reply.clone()),
        Fault::Misfit(reply) => ("engine.misfit", reply.clone()),
        Fault::OffBoard(place) => ("engine.off_board", place.clone()),
        Fault::Illegal(why) => ("engine.illegal", game::illegal(lang, *why)),
        Fault::Stopped => ("engine.stopped", String::new()),
    };
    let mut what = say!(lang, key, name = name, detail = detail);
    if !request.is_empty() {
        what = say!(lang, "engine.request", what = what, request = request);
    }
    if last_words.is_empty() {
        what
    } else {
        say!(lang, "engine.last_words", what = what, words = last_words)
    }
}

/// Says that a match was abandoned because the engine called `name` failed.
pub fn abandoned(lang: Lang, name: &str, cause: &Failure) -> String {
    say!(lang, "engine.abandoned", why = failure(lang, name, cause))
}
