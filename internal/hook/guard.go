package hook

func (h *handler) aroundTool() Answer { return Answer{Context: h.catchUp()} }

func (h *handler) correction() string { return "" }
