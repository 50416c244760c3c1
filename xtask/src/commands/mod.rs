//! One module for each command, with its `Args` and its `run`. They never import each other.

pub mod bench;
pub mod bundle;
pub mod case;
pub mod generate;
pub mod import;
pub mod lab;
pub mod list;
pub mod listen;
pub mod new;
pub mod stress;
pub mod trace;
pub mod validate;
pub mod verify;
