// Prints what a screen reader would find on the desktop, as a JSON array, by asking over UI Automation.
// The roles have the names that the reader for Linux gives them.
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMap>

#include <qt_windows.h>

#include <iostream>
#include <uiautomation.h>
#include <wrl/client.h>

namespace {

using Microsoft::WRL::ComPtr;
using Element = ComPtr<IUIAutomationElement>;

VARIANT property(const Element &element, PROPERTYID id)
{
    VARIANT value{};
    element->GetCurrentPropertyValue(id, &value);
    return value;
}

QString text(const Element &element, PROPERTYID id)
{
    const VARIANT value = property(element, id);
    return value.vt == VT_BSTR && value.bstrVal ? QString::fromWCharArray(value.bstrVal) : QString("");
}

bool isSet(const Element &element, PROPERTYID id)
{
    const VARIANT value = property(element, id);
    return value.vt == VT_BOOL && value.boolVal;
}

QJsonArray toJson(const RECT &box)
{
    return {int(box.left), int(box.top), int(box.right - box.left), int(box.bottom - box.top)};
}

QString titleOf(HWND window)
{
    wchar_t title[1024]{};
    SendMessageTimeoutW(window, WM_GETTEXT, std::size(title), LPARAM(title), SMTO_ABORTIFHUNG, 5000, nullptr);
    return QString::fromWCharArray(title);
}

/// Wine's UI Automation does not go into Windows' own controls, of which the installer is made.
void addControls(QJsonArray &all, HWND parent, const QString &window)
{
    for (HWND control = GetWindow(parent, GW_CHILD); control; control = GetWindow(control, GW_HWNDNEXT)) {
        RECT box{};
        if (!IsWindowVisible(control) || !GetWindowRect(control, &box))
            continue;
        all.append(QJsonObject{{"window", window},
                               {"role", "control"},
                               {"name", titleOf(control).remove(u'&')},
                               {"description", IsWindowEnabled(control) ? "" : "Not available"},
                               {"box", toJson(box)}});
        addControls(all, control, window);
    }
}

QJsonObject describe(const Element &element, const QString &window)
{
    static const QMap<long, QString> roles{{UIA_ButtonControlTypeId, "push button"},
                                           {UIA_CheckBoxControlTypeId, "check box"},
                                           {UIA_EditControlTypeId, "text"},
                                           {UIA_TextControlTypeId, "label"}};
    RECT box{};
    element->get_CurrentBoundingRectangle(&box);
    return {{"window", window},
            {"role", roles.value(property(element, UIA_ControlTypePropertyId).lVal, "other")},
            {"name", text(element, UIA_NamePropertyId)},
            {"description", text(element, UIA_FullDescriptionPropertyId)},
            {"isFocused", isSet(element, UIA_HasKeyboardFocusPropertyId)},
            {"box", toJson(box)}};
}

} // namespace

int main()
{
    SetProcessDPIAware();
    ComPtr<IUIAutomation> automation;
    ComPtr<IUIAutomationCondition> anything;
    if (FAILED(CoInitializeEx(nullptr, COINIT_MULTITHREADED)) ||
        FAILED(CoCreateInstance(CLSID_CUIAutomation, nullptr, CLSCTX_INPROC_SERVER,
                                IID_PPV_ARGS(&automation))) ||
        FAILED(automation->CreateTrueCondition(&anything)))
        return 1;

    QJsonArray all;
    for (HWND handle = GetTopWindow(nullptr); handle; handle = GetWindow(handle, GW_HWNDNEXT)) {
        if (!IsWindowVisible(handle))
            continue;
        const QString title = titleOf(handle).section(" - ", 0, 0);
        addControls(all, handle, title);

        Element window;
        ComPtr<IUIAutomationElementArray> found;
        int count = 0;
        // A window may close meanwhile.
        if (FAILED(automation->ElementFromHandle(handle, &window)) ||
            FAILED(window->FindAll(TreeScope_Descendants, anything.Get(), &found)) || !found ||
            FAILED(found->get_Length(&count)))
            continue;
        for (int at = 0; at < count; ++at) {
            Element element;
            if (SUCCEEDED(found->GetElement(at, &element)) && !isSet(element, UIA_IsOffscreenPropertyId))
                all.append(describe(element, title));
        }
    }
    std::cout << QJsonDocument(all).toJson(QJsonDocument::Compact).toStdString();
    return 0;
}
