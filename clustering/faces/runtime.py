"""Run ONNX networks on one thread."""

import onnxruntime


def open_session(model: bytes | str) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3  # SFace draws a harmless warning for each of its weights.
    options.enable_mem_pattern = False  # It would keep a plan for every picture shape it meets.
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
