package cli

func railsKeepCommand() command {
	return command{
		name: "keep", operands: "ID|TEXT", least: 1, most: anyNumber, flags: sessionFlags(), run: runRailsKeep,
		usage: "move a rail to the instruction file for good, or confirm a permission",
	}
}

func runRailsKeep(in *invocation) error {
	in.coversPackages = true
	w, err := in.readAll(false)
	if err != nil {
		return err
	}
	switch kept, err := w.Keep(in.operandText()); {
	case err != nil:
		return err
	case len(kept.Permissions) > 0:
		in.out.line("Confirmed on this machine: %s", excerpt(kept.Permissions[0].Text))
		for _, p := range kept.Permissions {
			in.out.line("  %s", in.permissionStatus(p))
		}
	case kept.Already:
		in.out.line("That rail is standing already, in %s.", in.out.bold(kept.Rail.File))
	default:
		in.out.line("Kept for good in %s:", in.out.bold(kept.Rail.File))
		in.printRail(kept.Rail)
	}
	return nil
}
