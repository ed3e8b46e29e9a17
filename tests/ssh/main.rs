//! The whole arcade, through real SSH on loopback.

mod admin;
mod commands;
mod dailies;
mod durability;
mod golf;
mod harness;
mod limits;
mod linking;
mod playing;
mod release;
mod replays;
mod screens;
mod tables;
mod terminals;
mod watching;
