#include "sources/cursor/actions/Flows.h"

#include "sources/cursor/actions/PromptTyper.h"

#include <QJsonArray>

#include <qcorofuture.h>

#include <algorithm>

using namespace std::chrono_literals;

// GCC 12 miscompiles temporaries inside a co_await expression, so each awaited thing has a name.
namespace cr::cursor {
namespace {

using Kind = Operation::Kind;

constexpr std::chrono::milliseconds menuOpensWithin = 3s;
constexpr std::chrono::milliseconds menuClosesWithin = 400ms;
constexpr int deepestMenu = 3;

/// As resources/page/read/pickers.js reads it.
struct MenuRow {
    QString kind; ///< choice, toggle, list (which opens the models) or other.
    QString id;
    QString label;
    bool isChecked = false;
};

struct MenuState {
    bool isOpen = false;
    QList<MenuRow> rows;

    std::optional<MenuRow> firstOf(const QString &kind) const
    {
        const auto found = std::ranges::find(rows, kind, &MenuRow::kind);
        return found == rows.end() ? std::nullopt : std::optional(*found);
    }

    /// By the whole id or the whole label: "Model 5" is not "Model 5.5".
    std::optional<MenuRow> named(const QString &kind, const QString &name) const
    {
        const auto found = std::ranges::find_if(rows, [&](const MenuRow &row) {
            return row.kind == kind && (row.id.compare(name, Qt::CaseInsensitive) == 0 ||
                                        row.label.compare(name, Qt::CaseInsensitive) == 0);
        });
        return found == rows.end() ? std::nullopt : std::optional(*found);
    }
};

class MenuUse
{
public:
    MenuUse(ChatDriver driver, Operation operation)
        : m_driver(std::move(driver)), m_operation(std::move(operation)),
          m_isMode(m_operation.kind == Kind::ListModes || m_operation.kind == Kind::SetMode)
    {
    }

    QCoro::Task<Result<EffectCheck>> openAndChoose()
    {
        const QJsonObject which{{"chat", m_driver.chatId()},
                                {"menu", m_isMode ? QString("mode") : QString("model")},
                                {"planId", m_operation.planId}};
        const Error noMenu{code::unavailable, "Cursor shows no such menu for this chat."};
        auto opening = m_driver.click("openMenu", which, noMenu);
        const Result<> opened = co_await opening;
        if (!opened)
            co_return opened.error();
        auto filling = waitUntil([](const MenuState &menu) { return !menu.rows.isEmpty(); }, menuOpensWithin);
        const bool isFilled = co_await filling;
        m_mayBeOpenUnseen = !isFilled && !m_menu.isOpen;
        if (TrackedChat *chat = m_driver.chat()) {
            if (isFilled)
                chat->unreadableMenus.remove(which["menu"].toString());
            else
                chat->unreadableMenus.insert(which["menu"].toString());
            m_driver.publish();
        }
        if (!isFilled)
            co_return Error{code::unavailable, "The menu did not open, or holds nothing that we can read."};

        if (const auto list = m_menu.firstOf("list"); list && m_operation.kind != Kind::SetToggle) {
            const qsizetype rowsBefore = m_menu.rows.size();
            auto pressing = press(*list);
            const Result<> pressed = co_await pressing;
            auto listing =
                waitUntil([rowsBefore](const MenuState &menu) { return menu.rows.size() > rowsBefore; },
                          pressed ? menuOpensWithin : 0ms);
            co_await listing;
        }
        remember();
        if (m_operation.kind == Kind::ListModes || m_operation.kind == Kind::ListModels)
            co_return EffectCheck([] { return true; });
        if (m_operation.kind == Kind::SetToggle) {
            auto toggling = setToggle();
            co_return co_await toggling;
        }
        auto choosing = choose();
        co_return co_await choosing;
    }

    /// By its trigger if that works: Escape is one key too many away from skipping a pending command.
    QCoro::Task<> close()
    {
        const auto isClosed = [](const MenuState &menu) { return !menu.isOpen; };
        auto settling = waitUntil(isClosed, m_hasChosen ? menuClosesWithin : 0ms);
        co_await settling;
        for (int step = 0; step <= deepestMenu && (m_menu.isOpen || (step == 0 && m_mayBeOpenUnseen));
             ++step) {
            if (step == 0) {
                ChatDriver closer = m_driver.aside();
                auto clicking = closer.click("pressMenuTrigger", QJsonValue(), offerIsGone());
                const Result<> ignored = co_await clicking; // Whether it closed is what counts.
            } else {
                auto escaping = pressEscape();
                co_await escaping;
            }
            auto closing = waitUntil(isClosed, menuClosesWithin);
            co_await closing;
        }
        auto releasing = m_driver.call("releaseMenu");
        co_await releasing;
    }

private:
    QCoro::Task<Result<EffectCheck>> choose()
    {
        const auto row = m_menu.named("choice", m_operation.choice);
        if (!row && m_isMode && m_operation.choice.compare(m_defaultMode, Qt::CaseInsensitive) == 0) {
            auto resetting = resetMode();
            co_return co_await resetting;
        }
        if (!row)
            co_return unknownChoice();
        auto pressing = press(*row);
        const Result<> pressed = co_await pressing;
        if (!pressed)
            co_return pressed.error();
        m_hasChosen = true;
        if (TrackedChat *chat = m_driver.chat(); chat && !m_isMode && m_operation.planId.isEmpty())
            chat->modelMenu.current = {};
        co_return m_driver.effect(
            [chosen = *row, isMode = m_isMode, planId = m_operation.planId](const TrackedChat &chat) {
                return names(planId.isEmpty() ? (isMode ? chat.facts().mode : chat.facts().model)
                                              : modelOfPlan(chat, planId),
                             chosen);
            });
    }

    /// The Agents window's list leaves out the default mode, which is chosen by removing the other's pill.
    QCoro::Task<Result<EffectCheck>> resetMode()
    {
        const EffectCheck isReset = m_driver.effect(
            [mode = m_defaultMode](const TrackedChat &chat) { return chat.facts().mode == mode; });
        if (isReset())
            co_return isReset;
        auto clicking = m_driver.click("pressModePill", QJsonValue(), unknownChoice());
        const Result<> clicked = co_await clicking;
        m_hasChosen = true;
        co_return clicked ? Result<EffectCheck>(isReset) : Result<EffectCheck>(clicked.error());
    }

    QCoro::Task<Result<EffectCheck>> setToggle()
    {
        const auto isSet = [this](const MenuState &menu) {
            const auto row = menu.named("toggle", m_operation.choice);
            return row && row->isChecked == m_operation.turnOn;
        };
        const auto toggle = m_menu.named("toggle", m_operation.choice);
        if (!toggle)
            co_return unknownChoice();
        if (!isSet(m_menu)) {
            auto pressing = press(*toggle);
            const Result<> pressed = co_await pressing;
            if (!pressed)
                co_return pressed.error();
        }
        // A toggle shows only in the open menu, so this is the last chance to see its effect.
        auto switching = waitUntil(isSet, menuOpensWithin);
        const bool hasSwitched = co_await switching;
        remember();
        co_return EffectCheck([hasSwitched] { return hasSwitched; });
    }

    void remember()
    {
        TrackedChat *chat = m_driver.chat();
        if (!chat || !m_menu.isOpen)
            return;
        Picker read;
        for (const MenuRow &row : std::as_const(m_menu.rows)) {
            if (row.kind == "toggle")
                read.toggles.append({row.label, row.isChecked});
            else if (row.kind == "choice")
                read.available.append({row.id, row.label});
            if (row.kind == "choice" && row.isChecked && m_operation.planId.isEmpty())
                read.current = read.available.last();
        }
        if (!m_defaultMode.isEmpty() && m_isMode && !m_menu.named("choice", m_defaultMode))
            read.available.prepend({m_defaultMode, m_defaultMode.left(1).toUpper() + m_defaultMode.mid(1)});
        Picker &known = m_isMode ? chat->modeMenu : chat->modelMenu;
        if (m_operation.kind == Kind::SetToggle)
            known.toggles = read.toggles;
        else
            known = read;
        m_driver.publish();
    }

    QCoro::Task<Result<>> press(const MenuRow &row)
    {
        return m_driver.click("pressMenuRow", QJsonObject{{"kind", row.kind}, {"id", row.id}}, offerIsGone());
    }

    QCoro::Task<> pressEscape()
    {
        auto announcing = m_driver.call("announceEscape");
        const QJsonValue mayPress = co_await announcing;
        if (!mayPress.toBool() || !m_driver.page())
            co_return;
        auto pressing = pressKey(*m_driver.page(), PromptTyper::Key::Escape);
        const cdp::Reply ignored = co_await pressing;
    }

    QCoro::Task<bool> waitUntil(std::function<bool(const MenuState &)> condition,
                                std::chrono::milliseconds timeout)
    {
        const auto holds = [this, condition](const QJsonValue &json) {
            read(json);
            return condition(m_menu);
        };
        return m_driver.poll("readMenu", holds, timeout);
    }

    void read(const QJsonValue &json)
    {
        m_menu = {json["isOpen"].toBool()};
        m_defaultMode = json["defaultMode"].toString();
        for (const QJsonValue row : json["rows"].toArray())
            m_menu.rows.append({row["kind"].toString(), row["id"].toString(), row["label"].toString(),
                                row["isChecked"].toBool()});
    }

    static Error unknownChoice()
    {
        return {code::unknownChoice, "Cursor's menu has no such entry. List the menu, and choose from that."};
    }

    static bool names(const QString &shown, const MenuRow &row)
    {
        return shown.compare(row.id, Qt::CaseInsensitive) == 0 ||
               shown.compare(row.label, Qt::CaseInsensitive) == 0;
    }

    static QString modelOfPlan(const TrackedChat &chat, const QString &planId)
    {
        for (const Transcript::Entry &entry : chat.transcript().entries()) {
            if (const auto *plan = entry.element->as<Plan>(); plan && entry.element->id == planId)
                return plan->model;
        }
        return {};
    }

    ChatDriver m_driver;
    Operation m_operation;
    bool m_isMode;
    MenuState m_menu;      ///< As last read.
    QString m_defaultMode; ///< Set where the menu does not list it.
    bool m_hasChosen = false;
    bool m_mayBeOpenUnseen = false; ///< Its trigger was pressed, and nothing that we know appeared.
};

} // namespace

QCoro::Task<Result<EffectCheck>> menuFlow(ChatDriver driver, Operation operation)
{
    MenuUse use(driver, operation);
    auto choosing = use.openAndChoose();
    const Result<EffectCheck> result = co_await choosing;
    auto closing = use.close();
    co_await closing;

    // A button that shows only the effort never names the model, so the menu's own tick has to.
    const bool picksChatModel = result && operation.kind == Kind::SetModel && operation.planId.isEmpty();
    auto showing =
        driver.waitFor(picksChatModel ? *result : EffectCheck([] { return true; }), menuClosesWithin);
    const bool shows = co_await showing;
    if (shows)
        co_return result;
    const Operation list{Kind::ListModels};
    auto listing = menuFlow(driver, list);
    const Result<EffectCheck> ignored = co_await listing;
    co_return driver.effect([wanted = operation.choice](const TrackedChat &chat) {
        const Choice &ticked = chat.modelMenu.current;
        return QStringList{ticked.id, ticked.label, chat.facts().model}.contains(wanted, Qt::CaseInsensitive);
    });
}

} // namespace cr::cursor
