fn main() -> std::process::ExitCode {
    milepost::cli::run(milepost::app::run)
}
