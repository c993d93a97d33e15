add_module(alerts SOURCES Alerts.cpp FinishWatch.cpp USES hub)
