package dealsift.sample;

import com.google.gson.Gson;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A dealsift gateway, asked through GraphQL. */
final class Gateway {
  record Product(String name, BigDecimal price, String currency, String url) {}

  record Page(List<Product> products, String nextPage) {}

  private record Data(Page analyze) {}

  private record Failure(String message) {}

  /** A GraphQL answer, or a problem document with its {@code detail}. */
  private record Answer(Data data, List<Failure> errors, String detail) {}

  private static final String QUERY =
      "query($url: String!) { analyze(url: $url) { nextPage products { name price currency url } } }";
  private static final int ATTEMPTS = 5;

  private final Gson gson = new Gson();
  private final HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String address;
  private final String key;

  Gateway(String address, String key) {
    this.address = address.replaceAll("/+$", "");
    this.key = key;
  }

  Page analyze(String url) throws IOException, InterruptedException {
    var response = post(gson.toJson(Map.of("query", QUERY, "variables", Map.of("url", url))));
    var isJson = response.headers().firstValue("Content-Type").orElse("").contains("json");
    var answer = gson.fromJson(isJson ? response.body() : "{}", Answer.class);
    if (answer.errors() != null) {
      throw new IOException(answer.errors().get(0).message());
    }
    if (answer.data() == null) {
      throw new IOException(
          answer.detail() != null ? answer.detail() : "the gateway answered " + response.statusCode());
    }
    return answer.data().analyze();
  }

  private HttpResponse<String> post(String json) throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(URI.create(address + "/graphql"))
            .header("Authorization", "Bearer " + key)
            .header("Content-Type", "application/json")
            .timeout(Duration.ofSeconds(90))
            .POST(HttpRequest.BodyPublishers.ofString(json))
            .build();
    for (int attempt = 1; ; attempt++) {
      HttpResponse<String> response;
      try {
        response = http.send(request, HttpResponse.BodyHandlers.ofString());
      } catch (IOException cause) {
        throw new IOException("no answer from the gateway at " + address + ": " + cause, cause);
      }
      var wait = response.headers().firstValueAsLong("Retry-After");
      if (wait.isEmpty() || attempt == ATTEMPTS) {
        return response;
      }
      Thread.sleep(wait.getAsLong() * 1000);
    }
  }
}
