//! One module for each command, with its `Args` and its `run`. They never import each other.

pub mod list;
pub mod verify;
