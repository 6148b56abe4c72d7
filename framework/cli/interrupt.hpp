// Ctrl-C, and the other signals that ask a run to stop.
#pragma once

namespace cardo::cli {

/// From now on such a signal only sets a flag, so that the run can clear up. A second one ends the process
/// at once, and so does a plugin that has not noticed the first within a few seconds.
void catch_interrupts();
bool interrupted();
/// Ends the process by the signal that was caught, if any, so that a calling shell stops too.
void pass_on_interrupt();

}  // namespace cardo::cli
