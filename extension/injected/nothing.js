// Injected only for Chrome's answer, which names every frame that it ran in.
