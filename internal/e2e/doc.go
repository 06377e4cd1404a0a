// Package e2e runs the real agents against a mock of their model's API, and
// checks what would have reached the model. It holds only tests.
//
// HANDOFF_E2E_CLIENTS names the npm prefix that holds the packages of
// clients.txt. Without it the tests skip; with it, a missing client fails.
package e2e
