add_module(alerts SOURCES Alerts.cpp USES hub)
