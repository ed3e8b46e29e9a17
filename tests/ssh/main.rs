//! The whole arcade, through real SSH on loopback.

mod admin;
mod answers;
mod clubs;
mod commands;
mod cups;
mod dailies;
mod durability;
mod editions;
mod fairness;
mod golf;
mod grants;
mod harness;
mod hosting;
mod limits;
mod linking;
mod members;
mod moderation;
mod panics;
mod playing;
mod release;
mod replays;
mod screens;
mod shares;
mod tables;
mod terminals;
mod watching;
