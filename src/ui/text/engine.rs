//! Sentences for the failures of an external engine.

use super::{Lang, game, record, say};
use crate::app::computer::{EngineError, EngineFailure};

/// Says how the engine called `name` failed, with the request and its last output if they are
/// known.
pub fn failure(lang: Lang, name: &str, failure: &EngineFailure) -> String {
    let EngineFailure { error, request, stderr_tail, .. } = failure;
    let (key, detail) = match error {
        EngineError::NotStarted(why) => ("engine.not_started", record::system_error(lang, why)),
        EngineError::UnsupportedRule => ("engine.no_such_rule", String::new()),
        EngineError::UnsupportedOpening => ("engine.cannot_open", String::new()),
        EngineError::Exited => ("engine.exited", String::new()),
        EngineError::Timeout(time) => ("engine.silent", format!("{:.1}", time.as_secs_f32())),
        EngineError::OutOfTime => ("engine.out_of_time", String::new()),
        EngineError::Flooded => ("engine.flooded", String::new()),
        EngineError::Refused(reply) => ("engine.refused", reply.clone()),
        EngineError::InvalidReply(reply) => ("engine.garbled", reply.clone()),
        EngineError::WrongPointCount(reply) => ("engine.misfit", reply.clone()),
        EngineError::OffBoard(place) => ("engine.off_board", place.clone()),
        EngineError::Illegal(why) => ("engine.illegal", game::illegal(lang.plain(), *why)),
        EngineError::Stopped => ("engine.stopped", String::new()),
    };
    let mut what = say!(lang, key, name = name, detail = detail);
    if !request.is_empty() {
        what = say!(lang, "engine.request", what = what, request = request);
    }
    if stderr_tail.is_empty() {
        what
    } else {
        say!(lang, "engine.last_words", what = what, words = stderr_tail)
    }
}

/// Says that a match was abandoned because the engine called `name` failed.
pub fn abandoned(lang: Lang, name: &str, cause: &EngineFailure) -> String {
    say!(lang, "engine.abandoned", why = failure(lang, name, cause))
}
