package shell

import (
	"slices"
	"strings"
)

// otherReadings returns the commands that c amounts to, under another name.
func otherReadings(args []string, c call) []call {
	switch sub := c.operand(0); {
	case has("pnpm yarn bun", c.name) && sub == "run":
		// These run a package's program when no script has its name.
		if i := slices.Index(args, c.operand(1)); i > 0 {
			return []call{parseCall(args[i:])}
		}
	case c.name == "yarn" && len(args) == 1:
		return reading("yarn", "install")
	case c.name == "gh" && sub == "api":
		return pullRequestCall(c, c.operand(1))
	case c.name == "curl":
		for _, url := range c.texts() {
			if strings.Contains(url, "/repos/") {
				return pullRequestCall(c, url)
			}
		}
	case c.name == "hub" && sub == "pull-request":
		return reading("gh", "pr", "create")
	case c.name == "git" && !c.has(inertFlags):
		return gitReadings(c)
	case c.name == "terraform" && sub == "apply" && c.has("--destroy"):
		return reading("terraform", "destroy")
	}
	return nil
}

func gitReadings(c call) []call {
	switch sub, rest := c.operand(0), c.texts()[min(1, len(c.operands)):]; {
	case sub == "subtree" && c.operand(1) == "push":
		return reading(append([]string{"git"}, rest...)...)
	case sub == "stash" && len(rest) == 0:
		return reading("git", "stash", "push")
	case sub == "restore" && (!c.has("--staged") || c.has("--worktree")):
		return reading(append([]string{"git", "checkout", "--"}, rest...)...)
	case sub == "checkout" && len(checkedOutPaths(c)) > 0:
		return reading(append([]string{"git", "restore"}, checkedOutPaths(c)...)...)
	case sub == "switch" && c.has("--create"):
		branch, _ := c.value("--create")
		return reading("git", "checkout", "-b", branch)
	case sub == "switch" && len(rest) == 1:
		return reading("git", "checkout", rest[0])
	}
	return nil
}

func reading(args ...string) []call { return []call{parseCall(args)} }

// pullRequestCall reads a request to GitHub's API that opens or merges a pull request.
func pullRequestCall(c call, endpoint string) []call {
	fields := c.values("--field --input --data")
	method, explicit := c.value("--method")
	if !explicit && len(fields) > 0 {
		method = "POST"
	}
	method = strings.ToUpper(method)
	endpoint, _, _ = strings.Cut(endpoint, "?")
	endpoint = strings.TrimSuffix(endpoint, "/")
	query := ""
	if endpoint == "graphql" {
		query = strings.ReplaceAll(strings.Join(fields, ""), " ", "")
	}
	switch {
	case method == "POST" && glob("*repos/*/pulls", endpoint), strings.Contains(query, "createPullRequest("):
		return reading("gh", "pr", "create")
	case method == "PUT" && glob("*repos/*/pulls/*/merge", endpoint),
		strings.Contains(query, "mergePullRequest("), strings.Contains(query, "enablePullRequestAutoMerge("):
		return reading("gh", "pr", "merge")
	}
	return nil
}
