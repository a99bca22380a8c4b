//! Asks the home router, by UPnP, to forward a public port to the host's listener.

mod error;
mod lease;
mod mapping;

pub use error::RouterError;
pub use mapping::{PortMapping, remove_all_mappings};
