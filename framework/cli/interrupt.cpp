#include "cli/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace cardo::cli {
namespace {

constexpr unsigned grace_seconds = 3;

std::atomic<int> caught = 0;

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

void on_signal(int signal) {
  if (int first = 0; !caught.compare_exchange_strong(first, signal)) pass_on_interrupt();
  handle(SIGALRM, on_signal);
  alarm(grace_seconds);
}

}  // namespace

void catch_interrupts() {
  handle(SIGINT, on_signal);
  handle(SIGTERM, on_signal);
  struct sigaction hangup{};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) handle(SIGHUP, on_signal);  // nohup ignores it
  handle(SIGXFSZ, SIG_IGN);  // so that a file size limit is a failed write, like a full disk
}

bool interrupted() { return caught != 0; }

void pass_on_interrupt() {
  if (!interrupted()) return;
  handle(caught, SIG_DFL);
  kill(getpid(), caught);
}

}  // namespace cardo::cli
