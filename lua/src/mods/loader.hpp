#pragma once

namespace aggroscope::lua {

struct Context;

/// Runs the `sandbox/` files, then the chunk files, then `Main`, then the bindings: each kind for all mods,
/// in their order (L3).
void loadMods(Context& context);

}  // namespace aggroscope::lua
