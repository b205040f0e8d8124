//! Setting up browsers and MCP clients, and finding what is wrong with a set-up.

mod clients;
mod config_file;
pub mod doctor;
mod extension;
pub mod init;
pub mod native_host;
pub mod program;
pub mod upgrade;
