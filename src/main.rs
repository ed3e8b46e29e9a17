//! An arcade served over SSH.

fn main() -> std::process::ExitCode {
    ssh_arcade::cli::main()
}
