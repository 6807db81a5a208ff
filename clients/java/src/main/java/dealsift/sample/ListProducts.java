package dealsift.sample;

import java.io.IOException;
import java.util.HashSet;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints a shop's products, page after page, through a dealsift gateway.
 *
 * <pre>DEALSIFT_API_KEY=... mvn -q compile exec:java -Dexec.args="https://shop.example/coffee/ [MAX_PAGES]"</pre>
 *
 * DEALSIFT_GATEWAY_URL says where the gateway is, if not at http://127.0.0.1:8000.
 */
public final class ListProducts {
  public static void main(String[] args) throws InterruptedException {
    if (args.length < 1 || args.length > 2 || (args.length == 2 && !args[1].matches("\\d{1,9}"))) {
      fail("usage: ListProducts URL [MAX_PAGES]");
    }
    var key = System.getenv().getOrDefault("DEALSIFT_API_KEY", "").strip();
    if (key.isEmpty()) {
      fail("set DEALSIFT_API_KEY to a key from `dealsift key create`");
    }
    var address = System.getenv().getOrDefault("DEALSIFT_GATEWAY_URL", "http://127.0.0.1:8000");
    try {
      printProducts(new Gateway(address, key), args[0], args.length == 2 ? Integer.parseInt(args[1]) : 50);
    } catch (IOException | IllegalArgumentException error) {
      fail(error.getMessage());
    }
  }

  private static void printProducts(Gateway gateway, String url, int maxPages)
      throws IOException, InterruptedException {
    var visited = new HashSet<String>();
    while (url != null && visited.add(url)) {
      if (visited.size() > maxPages) {
        System.err.println("stopped at the page limit; the next page is " + url);
        return;
      }
      var page = gateway.analyze(url);
      for (var product : page.products()) {
        var columns = Stream.of(product.price(), product.currency(), product.name(), product.url());
        System.out.println(columns.map(ListProducts::printable).collect(Collectors.joining("\t")));
      }
      url = page.nextPage();
    }
  }

  /** A shop's text must not add columns or send commands to the terminal. */
  private static String printable(Object value) {
    return Objects.toString(value, "").replaceAll("\\p{Cc}", " ");
  }

  private static void fail(String message) {
    System.err.println("error: " + printable(message));
    System.exit(1);
  }
}
