// The page's entry. A worker starts only while this thread is free, so the rest of the
// page waits a moment for it. The engine is then unpacked while the panes are built.
import { launched, runner } from "./engine/engine";

runner.ready().catch(() => undefined); // a query reports it, and tries again
await Promise.race([launched, new Promise((resolve) => setTimeout(resolve, 150))]);
await import("./main");
