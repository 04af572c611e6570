#pragma once

/// Begins a function that harness.Library can call.
#define SAYSO_EXPORT extern "C" [[gnu::visibility("default")]] double
