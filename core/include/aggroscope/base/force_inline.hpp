#pragma once

/// For the body of a loop over every entity. In WebAssembly a call passes each `Vec2` through memory.
#ifdef _MSC_VER
#define AGGROSCOPE_FORCE_INLINE __forceinline
#else
#define AGGROSCOPE_FORCE_INLINE [[gnu::always_inline]] inline
#endif
