fn main() -> std::process::ExitCode {
    milepost::cli::run(|_| Ok(()))
}
