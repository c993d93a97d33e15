add_module(llm SOURCES AnswerStream.cpp Client.cpp Exchange.cpp USES base)
