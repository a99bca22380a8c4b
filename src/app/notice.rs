use super::News;
use crate::app::computer::{Failure, Reluctance};
use crate::engine::Side;
use crate::referee::Refusal;
use crate::referee::player::Player;
use crate::store::StoreError;

/// Something for the person to know. It is put into words only when shown.
#[derive(Debug)]
pub enum Notice {
    Refused(Refusal),
    /// This side declined a draw; a computer gives its reason.
    Declined(Side, Option<Reluctance>),
    EngineFailed(Player, Failure),
    /// A saved game named an engine that the person has not, so `master` plays this side.
    Substituted(Side),
    Friend(Player, News),
    Store(StoreError),
}
