// Runs the tests of the main paths again, in Firefox.
process.env.TEST_BROWSER = "firefox";
await import("./playground.test");
export {};
