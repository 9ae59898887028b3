//! The progress bar and Ctrl-C, on a real pseudo-terminal.
#![cfg(all(feature = "cli", target_os = "linux"))]

use crate::common::{ended, file_names, let_work, queens, signal, stdout, text, wait_until};
use nix::libc;
use nix::pty::{Winsize, openpty};
use nix::sys::termios::{FlowArg, tcflow};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const CLEAR_LINE: &str = "\r\x1b[2K";
const END_MARK: &str = "(the end)";

struct Terminal {
    keyboard: File,
    device: File,
    shown: Arc<Mutex<Vec<u8>>>,
}

impl Terminal {
    fn new() -> Self {
        let size = Winsize { ws_row: 24, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
        let ends = openpty(&size, None).unwrap();
        let keyboard = File::from(ends.master);
        let mut screen = keyboard.try_clone().unwrap();
        let shown = Arc::new(Mutex::new(Vec::new()));
        let record = Arc::clone(&shown);
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut bytes) {
                record.lock().unwrap().extend(&bytes[..length]);
            }
        });
        Self { keyboard, device: ends.slave.into(), shown }
    }

    fn start(&self, command: &mut Command) -> Child {
        let device = || self.device.try_clone().unwrap();
        command.env("TERM", "xterm").stdin(device()).stdout(device()).stderr(device());
        command.spawn().unwrap()
    }

    fn wait_for(&self, words: &str) -> String {
        let shown = || text(&self.shown.lock().unwrap());
        wait_until(|| shown().contains(words));
        shown()
    }

    /// All that was written, once the command has ended.
    fn transcript(mut self) -> String {
        self.device.write_all(END_MARK.as_bytes()).unwrap();
        self.wait_for(END_MARK).replace(END_MARK, "")
    }
}

#[test]
fn the_bar_appears_by_itself_and_a_signal_clears_it() {
    let terminal = Terminal::new();
    let mut child = terminal.start(&mut queens("count 30 -j 1"));
    let bar = terminal.wait_for(" left");
    signal(&child, "TERM");
    ended(&mut child);
    assert!(bar.contains("count 30 [") && bar.contains("0.0% done, 0:"), "{bar:?}");
    let transcript = terminal.transcript();
    assert!(transcript.ends_with(CLEAR_LINE), "{transcript:?}");
}

#[test]
fn the_answer_takes_the_place_of_a_bar_that_came_by_itself() {
    let terminal = Terminal::new();
    let mut child = terminal.start(&mut queens("count 13 --engine recursive -j 1 --task-depth 2"));
    // However fast the machine, a count that is stopped for this long is a slow one.
    wait_until(|| file_names(format!("/proc/{}/task", child.id())).len() >= 4);
    signal(&child, "STOP");
    std::thread::sleep(Duration::from_millis(600));
    signal(&child, "CONT");
    assert!(ended(&mut child).success());
    let transcript = terminal.transcript();
    assert!(transcript.ends_with(&format!("{CLEAR_LINE}73712\r\n")), "{transcript:?}");
}

#[test]
fn the_users_design_leaves_a_finished_bar_and_a_closing_line() {
    let folder = tempfile::tempdir().unwrap();
    let terminal = Terminal::new();
    let mut list = queens("list 8 --fundamental --engine recursive --progress always -o eight.csv");
    assert!(ended(&mut terminal.start(list.current_dir(&folder))).success());
    let transcript = terminal.transcript();
    let (bar, closing) = transcript.rsplit(CLEAR_LINE).next().unwrap().split_once("\r\n").unwrap();
    assert!(
        transcript.contains("  0.0% done") && bar.contains("==] 100.0% done"),
        "{transcript:?}"
    );
    assert!(closing.starts_with("12 solutions written to eight.csv in "), "{transcript:?}");
    let written = fs::read_to_string(folder.path().join("eight.csv")).unwrap();
    assert_eq!(written, stdout("list 8 --fundamental"));
}

#[test]
fn a_terminal_hears_what_was_written_unless_the_command_is_quiet() {
    for (flags, hears) in [("", true), ("-q", false)] {
        let terminal = Terminal::new();
        ended(&mut terminal.start(&mut queens(&format!("list 8 -o /dev/null {flags}"))));
        assert_eq!(terminal.transcript().starts_with("92 solutions written"), hears);
    }
}

#[test]
fn quiet_commands_and_dumb_terminals_get_no_bar() {
    let mut dumb = Command::new("env");
    dumb.args(["TERM=dumb", env!("CARGO_BIN_EXE_queens"), "count", "30", "-j1"]);
    for mut command in [queens("count 30 -j1 -q"), queens("count 30 -j1 --progress never"), dumb] {
        let terminal = Terminal::new();
        let mut child = terminal.start(&mut command);
        let_work(&child, Duration::from_millis(700));
        signal(&child, "TERM");
        ended(&mut child);
        assert_eq!(terminal.transcript(), "");
    }
}

#[test]
fn faults_are_printed_above_the_bar() {
    let folder = tempfile::tempdir().unwrap();
    let list = stdout("list 14");
    fs::write(folder.path().join("a.csv"), format!("{list}{}\n", list.lines().nth(1).unwrap()))
        .unwrap();
    let terminal = Terminal::new();
    let mut child = terminal.start(queens("verify a.csv --progress always").current_dir(&folder));
    assert_eq!(ended(&mut child).code(), Some(1));
    let transcript = terminal.transcript();
    assert!(transcript.contains(&format!("{CLEAR_LINE}a.csv:365598: ")), "{transcript:?}");
}

#[test]
fn no_signal_waits_for_a_stopped_terminal() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["count 30 -o out", "count 30 --checkpoint state", "list 30 --progress always"] {
        let terminal = Terminal::new();
        let mut child = terminal.start(queens(command).arg("-j1").current_dir(&folder));
        terminal.wait_for(" left");
        // This is what Ctrl-S does.
        tcflow(&terminal.device, FlowArg::TCOOFF).unwrap();
        signal(&child, "TERM");
        assert_eq!(ended(&mut child).signal(), Some(libc::SIGTERM), "{command}");
    }
    assert_eq!(file_names(&folder), ["state"]);
}

#[test]
fn a_signal_after_the_file_is_in_place_ends_the_wait_for_a_stopped_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let terminal = Terminal::new();
    tcflow(&terminal.device, FlowArg::TCOOFF).unwrap();
    let mut child = terminal.start(queens("list 8 --progress never -o out").current_dir(&folder));
    wait_until(|| file_names(&folder) == ["out"]);
    signal(&child, "TERM");
    assert_eq!(ended(&mut child).code(), Some(0));
}

#[test]
fn ctrl_c_stops_a_loop_in_the_shell() {
    let mut terminal = Terminal::new();
    let mut shell = Command::new("env");
    shell.args(["--default-signal", "setsid", "--ctty", "bash", "-c"]);
    shell.args(["for n in 30 8; do \"$0\" count $n -j1; done", env!("CARGO_BIN_EXE_queens")]);
    let mut child = terminal.start(&mut shell);
    terminal.wait_for(" left");
    terminal.keyboard.write_all(b"\x03").unwrap();
    assert_eq!(ended(&mut child).signal(), Some(libc::SIGINT));
    assert!(!terminal.transcript().contains("92\r\n"));
}
