// Passes OpenCode's events to `handoff hook opencode`, which decides everything.
// Without that program it does nothing. `handoff init --remove` deletes this file.
import { execFile } from "node:child_process"

const program = "handoff"
const auto = false // set by `handoff init --auto`

// Any failure is an empty answer: a fault here must never stop the agent.
const run = (payload) =>
  new Promise((resolve) => {
    const child = execFile(program, ["hook", "opencode"], { timeout: 30_000, windowsHide: true }, (_, output) => resolve(output))
    child.stdin.on("error", () => {}).end(JSON.stringify(payload))
  })
    .then(JSON.parse)
    .catch(() => ({}))

export const Handoff = async ({ client, directory }) => {
  const sessions = new Map()
  let servers = []

  const session = (id) => sessions.get(id) ?? sessions.set(id, { id, source: "resume", text: "" }).get(id)

  // A subagent's session has a parent; the user's words are in the root.
  const rootOf = async (id) => {
    const found = await client.session.get({ path: { id } }).catch(() => {})
    return found?.data?.parentID ? rootOf(found.data.parentID) : id
  }
  const root = (s) => (s.root ??= rootOf(s.id))

  // A toast replaces the one before it, so it repeats one that has hardly been shown.
  let shown = { at: 0 }
  const toast = (text) => {
    shown = { at: Date.now(), message: Date.now() - shown.at < 2000 ? `${shown.message}\n${text}` : text }
    client.tui.showToast({ body: { message: shown.message, variant: "info" } }).catch(() => {})
  }

  const send = async (s, hook_event_name, fields) => {
    const session_id = await root(s)
    const agent_id = session_id === s.id ? undefined : s.id
    const answer = await run({ hook_event_name, session_id, agent_id, cwd: directory, model_limit: s.limit, ...fields })
    if (answer.systemMessage) toast(answer.systemMessage)
    return answer.hookSpecificOutput ?? answer
  }

  // OpenCode stores none of our text, so it is kept here for every request.
  const start = (s) =>
    (s.started ??= root(s)
      .then((id) => send(s, id === s.id ? "SessionStart" : "SubagentStart", { source: s.source }))
      .then((answer) => (s.text = answer.additionalContext ?? "")))

  const tell = async (s, event, fields) => {
    await start(s)
    const answer = await send(s, event, fields)
    s.text = joined(s.text, answer.additionalContext)
    return answer
  }

  // No hook can prolong a turn here, so a request starts a new one, with the same agent and model.
  const endTurn = async (s) => {
    const { turn, continued } = s
    s.turn = s.continued = undefined
    if (!turn) return
    const answer = await send(s, "Stop", { stop_hook_active: continued, permission_mode: turn.agent })
    if (answer.decision !== "block") return
    s.continued = true
    const parts = [{ type: "text", text: answer.reason, synthetic: true }]
    await client.session.promptAsync({ path: { id: s.id }, body: { ...turn, parts } }).catch(() => {})
  }

  return {
    config: async (config) => {
      servers = Object.keys(config.mcp ?? {})
    },
    event: async ({ event: { type, properties } }) => {
      if (type === "session.created") session(properties.info.id).source = "startup"
      if (type === "session.compacted") Object.assign(session(properties.sessionID), { source: "compact", started: undefined })
      if (type === "session.deleted") sessions.delete(properties.info.id)
      if (type === "session.error") session(properties.sessionID).turn = undefined // also when the user interrupts
      if (type === "session.idle" && auto) await endTurn(session(properties.sessionID))
    },
    // OpenCode would store our skill's text as if the user had typed it.
    "command.execute.before": async ({ command, arguments: typed }, { parts }) => {
      if (command !== "handoff") return
      for (const part of parts) if (part.type === "text") part.synthetic = true
      if (typed?.trim()) parts.push({ type: "text", text: typed })
    },
    "chat.message": async ({ sessionID }, { message, parts }) => {
      session(sessionID).turn = { agent: message?.agent, model: message?.model }
      const prompt = parts.flatMap((part) => (part.type === "text" && !part.synthetic ? [part.text] : [])).join("\n")
      await tell(session(sessionID), "UserPromptSubmit", { prompt })
    },
    "experimental.chat.system.transform": async ({ sessionID, model }, { system }) => {
      if (!sessionID) return
      const s = session(sessionID)
      s.limit = model?.limit
      await start(s)
      // Some models take only one system message.
      if (s.text) system.push(joined(system.pop() ?? "", s.text))
    },
    "experimental.session.compacting": async ({ sessionID }, { context }) => {
      const answer = await send(session(sessionID), "PreCompact")
      if (answer.additionalContext) context.push(answer.additionalContext)
    },
    "tool.execute.before": async ({ sessionID, tool }, { args }) => {
      const answer = await tell(session(sessionID), "PreToolUse", { tool_name: tool, tool_input: args, mcp_servers: servers })
      if (answer.permissionDecision === "deny") throw new Error(answer.permissionDecisionReason)
    },
    "shell.env": async ({ sessionID }, { env }) => {
      if (sessionID) env.HANDOFF_SESSION = await root(session(sessionID))
    },
  }
}

const joined = (text, more) => (!more || text.includes(more) ? text : `${text}\n\n${more}`.trimStart())
