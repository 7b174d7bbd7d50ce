#pragma once

/// Marks a function that is called once for every entity, or that shrinks to almost nothing once it is
/// inlined. In WebAssembly, a call that is not inlined passes each `Vec2` through memory, which is slow.
#ifdef _MSC_VER
#define AGGROSCOPE_FORCE_INLINE __forceinline
#else
#define AGGROSCOPE_FORCE_INLINE [[gnu::always_inline]] inline
#endif
